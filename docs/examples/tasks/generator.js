import { run } from 'slicewise/tasks';

function* countLeaves(tree) {
  if (!Array.isArray(tree)) return 1;
  yield; // It may be paused here.
  let leaves = 0;
  for (const branch of tree) leaves += yield* countLeaves(branch);
  return leaves;
}

const leaves = await run(countLeaves([1, [2, 3], [[4], 5]]), { priority: 'low' });
console.log(leaves); // 5
