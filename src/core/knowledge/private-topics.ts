/** A bundle is public, so it holds digests of a private topic's words. They can be guessed at, but not read. */
import type { Language } from '../language/language.ts';
import { contentStems, readWords } from '../language/words.ts';

const CONCEALED = /^#[\da-f]{8}( #[\da-f]{8})*$/;

/** FNV-1a, since the guard cannot wait for the browser's own digests. */
export function digestOfStem(stem: string): string {
  const hash = new TextEncoder().encode(stem).reduce((sum, byte) => Math.imul(sum ^ byte, 0x01000193), 0x811c9dc5);
  return `#${(hash >>> 0).toString(16).padStart(8, '0')}`;
}

/** A topic that is concealed already stays as it is, so the guard can also take those of bundles that have them in words. */
export function concealTopic(topic: string, language: Language): string {
  return CONCEALED.test(topic) ? topic : contentStems(readWords(topic, language)).map(digestOfStem).join(' ');
}
