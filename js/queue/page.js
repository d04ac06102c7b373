import { defaultHost } from './hosts.js';
import { connectScheduler } from './scheduler.js';

/** The page's one queue, which React and every entry but `create`, the mock and postTask share. */
export const queue = connectScheduler(defaultHost());
