// Vue hands back a Proxy of each object that it is given to keep.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { run } from '../../js/tools/shell.js';
import { installApp } from '../support/install.js';
import { toolbox } from './toolboxes.js';

async function cancelThroughProxies() {
  const { isProxy, reactive, ref } = require('vue');
  const { unstable_scheduleCallback, unstable_cancelCallback } = require('scheduler');
  const inAnHour = () => unstable_scheduleCallback(3, () => console.log('ran'), { delay: 3.6e6 });
  for (const task of [ref(inAnHour()).value, reactive([inAnHour()])[0]]) {
    console.log(isProxy(task));
    unstable_cancelCallback(task);
  }
  await require('scheduler/tasks').whenIdle();
  console.log('idle');
}

test('a delayed task that is cancelled through a Vue ref holds neither whenIdle nor Node', async () => {
  const options = { cwd: installApp({ inside: await toolbox('vue') }), timeout: 120_000 };
  const printed = run(process.execPath, ['--eval', `(${cancelThroughProxies})()`], options);
  assert.equal(printed, 'true\ntrue\nidle\n');
});

function steerThroughProxy() {
  const { isProxy, ref } = require('vue');
  const controller = ref(new (require('scheduler/tasks').JobController)()).value;
  controller.setPriority('low');
  controller.abort('stop');
  console.log(isProxy(controller), controller.signal.priority, controller.signal.reason);
}

test('a JobController works inside a Vue ref', async () => {
  const options = { cwd: installApp({ inside: await toolbox('vue') }), timeout: 120_000 };
  const printed = run(process.execPath, ['--eval', `(${steerThroughProxy})()`], options);
  assert.equal(printed, 'true low stop\n');
});
