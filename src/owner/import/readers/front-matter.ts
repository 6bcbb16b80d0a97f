import { parse as parseToml } from 'smol-toml';
import { parse as parseYaml } from 'yaml';
import { refuse } from '../../../core/knowledge/package-error.ts';
import { tidy } from '../document/text.ts';

const FENCED =
  /^\s*(---|\+\+\+)[ \t]*\n((?:[ \t]*(?:#.*)?\n)*[ \t]*["']?[\w-]+["']?[ \t]*[:=][^]*?)\n(?:\1|\.\.\.)[ \t]*$/m;

/** Removes everything but line breaks, so that later text keeps its line numbers. */
export function blank(text: string): string {
  return text.replace(/[^\n]+/g, '');
}

/** The front matter's plain values, by their keys in lower case, and the text without it. */
export function splitFrontMatter(text: string, path: string): { matter: Map<string, string>; body: string } {
  const match = new RegExp(FENCED, 'my').exec(text);
  if (!match) return { matter: new Map(), body: text };
  const [whole, fence, written = ''] = match;
  let data: unknown;
  try {
    data =
      fence === '+++'
        ? parseToml(written)
        : parseYaml(written, { schema: 'failsafe', logLevel: 'error', uniqueKeys: false });
  } catch (error) {
    refuse(path, `its front matter cannot be read: ${(error as Error).message.split('\n')[0]}`);
  }
  const entries = Object.entries(data ?? {}).filter(([, value]) => typeof value !== 'object');
  return {
    matter: new Map(entries.map(([key, value]) => [key.toLowerCase(), tidy(String(value))])),
    body: blank(whole) + text.slice(whole.length),
  };
}
