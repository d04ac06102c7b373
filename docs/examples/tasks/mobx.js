import { action, observable } from 'mobx';
import { forEachRange } from 'slicewise/tasks';

const prices = observable(Array(20_000).fill(100));

const raise = action((start, end) => {
  for (let i = start; i < end; i++) prices[i] += 5;
});
await forEachRange(prices.length, raise);
console.log(prices.at(-1)); // 105
