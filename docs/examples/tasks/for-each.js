import { forEach } from 'slicewise/tasks';

const orders = Array.from({ length: 500_000 }, (_, id) => ({ id, cents: id % 1000 }));

let total = 0;
await forEach(orders, (order) => {
  total += order.cents;
});
console.log(total); // 249750000
