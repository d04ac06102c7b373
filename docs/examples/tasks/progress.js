import { map } from 'slicewise/tasks';

let status = '';
const lengths = await map(['slice', 'lane', 'heap'], (word) => word.length, {
  onProgress(done, total) {
    status = `${done} of ${total}`;
  },
});
console.log(lengths.join(), status); // 5,4,4 3 of 3
