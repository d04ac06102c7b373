import { yieldIfNeeded } from 'slicewise/tasks';

async function countWords(response) {
  let words = 0;
  for (const { text } of await response.json()) {
    await yieldIfNeeded({ priority: 'low' });
    words += text.split(' ').length;
  }
  return words;
}

const words = await countWords(Response.json([{ text: 'red lamp' }, { text: 'blue desk' }]));
console.log(words); // 4
