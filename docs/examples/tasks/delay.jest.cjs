jest.useFakeTimers();
const { run } = require('slicewise/tasks');

test('the draft is saved after a minute', async () => {
  const save = jest.fn();
  run(save, { delay: 60_000 });
  await jest.advanceTimersByTimeAsync(59_999);
  expect(save).not.toHaveBeenCalled();
  await jest.runAllTimersAsync();
  expect(save).toHaveBeenCalledTimes(1);
});
