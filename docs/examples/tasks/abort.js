import { forEach } from 'slicewise/tasks';

const words = ['slice', 'lane', 'slot', 'heap'];
let controller;

async function search(prefix) {
  controller?.abort(); // The previous search is stale.
  controller = new AbortController();
  const { signal } = controller;
  const found = [];
  try {
    await forEach(words, (word) => word.startsWith(prefix) && found.push(word), { signal });
    console.log(found.join()); // slice
  } catch (error) {
    if (error !== signal.reason) throw error;
  }
}

search('s');
search('sli');
