/** In its own file, so that the bundler makes no chunk shared with the service worker, which is a classic script. */
export const SERVICE_WORKER_FILE = 'scout-sw.js';
