// The page's queue, as the modules of this folder use it.
import { controlsOf } from '../queue/controls.js';
import { jobs, queue } from '../queue/page.js';

export { jobs, queue };
export const { current } = queue;
export const now = queue.api.unstable_now;
export const controls = controlsOf(queue);
