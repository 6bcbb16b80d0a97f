/** In a file of its own: the service worker is no module, so it can share no code with the page. */
export const SERVICE_WORKER_FILE = 'scout-sw.js';
