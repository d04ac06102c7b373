export { virtualHost } from '../../web/shared/virtual-host.js';
