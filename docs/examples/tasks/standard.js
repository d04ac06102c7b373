import { install } from 'slicewise/standard';

install({ replace: true });
console.log(await scheduler.postTask(() => 'done', { priority: 'background' })); // done
