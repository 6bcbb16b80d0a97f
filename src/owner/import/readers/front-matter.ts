import { parse as parseToml } from 'smol-toml';
import { parse as parseYaml } from 'yaml';
import { refuse } from '../../../core/knowledge/package-error.ts';
import { tidy } from '../document/text.ts';

/** A page's settings, by their keys in lower case. A nested key has dots: `build.render`. */
export type Matter = Map<string, string>;

type Syntax = 'yaml' | 'toml' | 'lines' | 'code';

/** Each form that generators take, with its settings as the group `data`. JSON is YAML too. */
const FORMS: [RegExp, Syntax][] = [
  [
    /\s*(?:\+\+\+|---toml)[ \t]*\n(?<data>(?:[ \t]*(?:#.*)?\n)*[ \t]*(?:\[|["']?[\w.-]+["']?[ \t]*=)[^]*?)\n(?:\+\+\+|---)[ \t]*$/my,
    'toml',
  ],
  [
    /\s*---(?:json|yaml)?[ \t]*\n(?<data>(?:[ \t]*(?:#.*)?\n)*[ \t]*(?:\{\s*)?["']?[\w-]+["']?[ \t]*:[^]*?)\n(?:---|\.\.\.)[ \t]*$/my,
    'yaml',
  ],
  // Hugo's JSON has no fence.
  [/\s*(?<data>\{\s*"[\w-]+"\s*:(?:.*\}|[^]*?\n\}))[ \t]*$/my, 'yaml'],
  [/\s*---(?:js|node)[ \t]*\n(?<data>[^]*?)\n---[ \t]*$/my, 'code'],
  // Pelican's has none either, so it is told from text by keys that a page's first lines would not have.
  [
    /\s*(?=(?:[\w-]+:.*\n)*?status: *(?:draft|hidden|skip|published)\s|(?=(?:[\w-]+:.*\n)*?title:)(?:[\w-]+:.*\n)*?(?:date|slug|category|tags|save_as):)(?<data>[\w-]+:.*(?:\n(?:[\w-]+:| {4}).*)*)(?:\n---)?/iy,
    'lines',
  ],
];

/** Removes everything but line breaks, so that later text keeps its line numbers. */
export function blank(text: string): string {
  return text.replace(/[^\n]+/g, '');
}

/** Parses front matter or a generator's configuration, with every value as it was written. */
export function parseSettings(text: string, syntax: Syntax, path: string): unknown {
  try {
    // Code is never run. Of its settings, those that are plain values can be read all the same.
    if (syntax === 'code') {
      const settings = text
        .replace(/^\s*(\/\/|#).*/gm, '')
        .matchAll(/(\w+)["']?\s*[:=]\s*(?:["'`]([^"'`\n]*)|(true|false)\b)/g);
      return Object.fromEntries([...settings].map(([, key, quoted, flag]) => [key, quoted ?? flag]));
    }
    if (syntax === 'lines')
      return Object.fromEntries([...text.matchAll(/^([\w-]+):(.*)/gm)].map(([, key, value]) => [key, value]));
    return syntax === 'toml'
      ? parseToml(text)
      : parseYaml(text, { schema: 'failsafe', logLevel: 'error', uniqueKeys: false });
  } catch (error) {
    return refuse(
      path,
      `its ${/\.(toml|ya?ml|json)$/.test(path) ? 'settings' : 'front matter'} cannot be read: ${(error as Error).message.split('\n')[0]}`,
    );
  }
}

export function flatten(data: unknown, prefix = ''): Matter {
  const entries = Object.entries<unknown>(typeof data === 'object' ? { ...data } : {}).flatMap(
    ([name, value]): [string, string][] => {
      const key = prefix + name.toLowerCase();
      if (value instanceof Date) return [[key, value.toISOString()]];
      // Hugo keeps a theme's own keys under `params`, and took `_build` for `build`. Eleventy's computed keys count too.
      if (typeof value === 'object' && !Array.isArray(value))
        return [...flatten(value, ['params', 'eleventycomputed'].includes(key) ? '' : `${key.replace(/^_/, '')}.`)];
      const values = [value].flat().filter((each): each is string | number | boolean => typeof each !== 'object');
      return [[key, tidy(values.join(', '))]];
    },
  );
  return new Map(entries);
}

/** A page's front matter, as parsed and flattened, and its text without it. */
export function splitFrontMatter(text: string, path: string): { data?: unknown; matter: Matter; body: string } {
  for (const [form, syntax] of FORMS) {
    const match = new RegExp(form).exec(text);
    if (!match) continue;
    const data = parseSettings(match.groups?.data ?? '', syntax, path);
    return { data, matter: flatten(data), body: blank(match[0]) + text.slice(match[0].length) };
  }
  return { matter: new Map(), body: text };
}

export function descriptionIn(matter: Matter): string | undefined {
  return ['description', 'subtitle', 'tagline'].map((key) => matter.get(key)).find(Boolean);
}
