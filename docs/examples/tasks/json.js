import { parse, stringify } from 'slicewise/json';

const response = new Response('[{ "id": 1 }, { "id": 2 }]'); // Or the response of a fetch.
const orders = await parse(response, { priority: 'low' });
console.log(await stringify(orders)); // [{"id":1},{"id":2}]
