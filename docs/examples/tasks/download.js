import { forEach } from 'slicewise/tasks';

// The response has one JSON record on each line.
async function download(url, signal) {
  const response = await fetch(url, { signal });
  if (!response.ok || !response.body) throw new Error(`${url} answered ${response.status}`);
  const records = [];
  let unfinishedLine = '';

  function* readChunk(text) {
    const lines = (unfinishedLine + text).split('\n');
    unfinishedLine = lines.pop() ?? '';
    for (const line of lines) {
      if (line.trim()) records.push(JSON.parse(line));
      yield; // The job may pause here.
    }
  }

  await forEach(response.body.pipeThrough(new TextDecoderStream()), readChunk, { signal });
  if (unfinishedLine.trim()) records.push(JSON.parse(unfinishedLine));
  return records;
}

const url = URL.createObjectURL(new Blob(Array(20_000).fill('{"city":"Zürich"}\n')));
const records = await download(url, AbortSignal.timeout(60_000));
console.log(records.length, records[0].city); // 20000 Zürich
