/** Whether a page's own settings keep it off the site. */
import type { SourceFile } from '../document/reading.ts';
import { looseText } from '../document/text.ts';
import { splitFrontMatter, type Matter } from '../readers/front-matter.ts';

const YES = /^(true|yes|on|1)$/i;
const NO = /^(false|no|off)$/i;

/** Each key, and the values of it that withhold a page in some generator or theme. */
const WITHHOLDING: Record<string, RegExp> = {
  draft: YES,
  private: YES,
  noindex: YES,
  robotsnoindex: YES,
  'seo.noindex': YES,
  unlisted: YES,
  headless: YES,
  published: NO,
  publish: /^(false|no|off|draft|private|unlisted)$/i,
  permalink: NO,
  status: /^(draft|hidden|skip|private|unlisted|unpublished|pending|trash)$/i,
  visibility: /^(?!(public|visible|published|listed)?$)/i,
  robots: /(^|[\s,])(noindex|none)\b/i,
  password: /^(?!(false|null|~)?$)/i,
  'build.render': /^(never|link|false)$/i,
};

/** Hugo's keys, in its order of preference. Jekyll and Pelican have only `date`. */
const PUBLISH_DATES = ['publishdate', 'pubdate', 'published', 'date'];
const EXPIRY_DATES = ['expirydate', 'unpublishdate'];

/** What a generator's configuration publishes all the same. */
export interface Leniency {
  future?: boolean;
  expired?: boolean;
}

/** Its front matter and, as Pelican reads them, an HTML page's meta tags. */
export function settingsOf({ bytes, path, format }: SourceFile): ReturnType<typeof splitFrontMatter> {
  const text = looseText(bytes);
  const split = splitFrontMatter(text, path);
  for (const [tag] of format === 'html' ? split.body.replace(/<!--[^]*?-->/g, '').matchAll(/<meta\s[^<>]*>/gi) : []) {
    const [name, content] = ['name', 'content'].map((key) =>
      new RegExp(`\\b${key}\\s*=\\s*["']?([^"'>]*?)(?:["'>]|\\s+\\w+=)`, 'i').exec(tag)?.[1]?.toLowerCase(),
    );
    if (name && content && ['status', 'robots'].includes(name))
      split.matter.set(name, name === 'robots' ? `${split.matter.get(name) ?? ''} ${content}`.trim() : content);
  }
  return split;
}

/** Why a page is not published, if it is not. */
export function reasonToWithhold(matter: Matter, path: string, { future, expired }: Leniency = {}): string | undefined {
  const [key] = Object.entries(WITHHOLDING).find(([name, value]) => value.test(matter.get(name) ?? '')) ?? [];
  if (key === 'password') return 'it has a password';
  if (key === 'headless') return 'it is headless, though other pages may show it';
  if (key) return `it is marked "${key}: ${matter.get(key)}"`;
  if (matter.get('save_as') === '') return 'it is saved nowhere';
  const timeOf = (written: (string | undefined)[]): number | undefined =>
    written.flatMap((date) =>
      date && /\d{4}/.test(date) ? Date.parse(date) || Date.parse(date.slice(0, 10)) || [] : [],
    )[0];
  const named = /(?:^|\/)_posts\/(?:.*\/)?(\d{2,4}-\d\d?-\d\d?)-/.exec(path)?.[1];
  const from = timeOf([...PUBLISH_DATES.map((name) => matter.get(name)), named]);
  const until = timeOf(EXPIRY_DATES.map((name) => matter.get(name)));
  if (!future && from && from > Date.now()) return 'its date is still to come';
  return !expired && until && until <= Date.now() ? 'it has expired' : undefined;
}
