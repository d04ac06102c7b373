// Scenarios for a program that is linked with neither -sASYNCIFY nor -sJSPI.
import assert from 'node:assert/strict';
import { log, NORMAL } from './world.js';

export default {
  'jobs are refused, and a plain task can still be exported': {
    log: 'clean0 15 15 run1 clean1 hello',
    optimisedOnly: true,
    async play(c) {
      c.create();
      log.push(c._spawn(0, NORMAL, 0), c._export_mix());
      await assert.rejects(c.mix(), /mix was not exported: .*-sASYNCIFY/);
      c._export_echo(false);
      log.push(await c.echo(1, 'hello'));
    },
  },
};
