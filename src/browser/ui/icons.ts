import { html, type TemplateResult } from 'lit';

const PATHS = {
  chat: 'M12 4c5 0 9 3.3 9 7.5S17 19 12 19c-1 0-2-.1-2.9-.4L4.5 20l1-3.3C4 15.4 3 13.5 3 11.5 3 7.3 7 4 12 4Z',
  close: 'm6 6 12 12M18 6 6 18',
  restart: 'M4 12a8 8 0 1 0 2.5-5.8L4 8.5M4 4v4.5h4.5',
  send: 'M12 19V5m-6 6 6-6 6 6',
  stop: 'M8 8h8v8H8Z',
  check: 'm5 12.5 4.5 4.5L19 7.5',
  quote: 'M10 12H5V7h5v5c0 3-1 4.5-4 5m13-5h-5V7h5v5c0 3-1 4.5-4 5',
  info: 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18Zm0 8v5m0-8v.01',
  lock: 'M6 11h12v9H6Zm2.5 0V7.5a3.5 3.5 0 0 1 7 0V11',
  out: 'M7 17 17 7M9 7h8v8',
  copy: 'M9 9h11v11H9ZM5 15H4V4h11v1',
  up: 'M7 11v9H3.5v-9Zm0 0 4-7c2 0 2.7 1.5 2.3 3.2L12.8 10H20l-2 10H7',
  storage: 'M4 7h9m4 0h3M4 17h3m4 0h9M15 4.5v5m-6 5v5',
  chevron: 'm7 10 5 5 5-5',
};

export type IconName = keyof typeof PATHS;

export function icon(name: IconName): TemplateResult {
  return html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${PATHS[name]} /></svg>`;
}
