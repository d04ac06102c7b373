export { instantiate } from '../../js/queue/inspect-engine.js';
