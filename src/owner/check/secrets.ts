import { markdownFault, readMarkdown } from '../../core/knowledge/markdown.ts';
import type { Fault } from '../../core/knowledge/package-error.ts';
import { factId } from '../../core/knowledge/sources.ts';
import { findSecret } from '../../core/language/text/redact.ts';
import type { ReadPackage } from '../package/load-package.ts';
import { Places } from './places.ts';

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

/** Scans everything that a package would publish for secrets, except the ids under `public` in scout.yaml. */
export function findSecrets({ contents, settings: all, settingsFile, build }: ReadPackage): (Fault & { id: string })[] {
  const faults: (Fault & { id: string })[] = [];
  const places = new Places(contents);
  const search = (id: string, value: unknown, place: (cause: string) => Fault): void => {
    const secret = build.public.includes(id) ? undefined : stringsIn(value).map(findSecret).find(Boolean);
    const remedy = `Remove it or, if everyone may see it, add that id to "public" in scout.yaml`;
    if (secret) faults.push({ ...place(`"${id}" holds what looks like a secret: ${secret}. ${remedy}`), id });
  };
  for (const { facts = {}, ...entity } of contents.flatMap(({ entities }) => entities)) {
    search(entity.id, entity, (cause) => places.entity(entity.id, cause));
    for (const [key, values] of Object.entries(facts)) {
      const id = factId(entity, key);
      search(
        id,
        values.map((value) => `${key}: ${value}`),
        (cause) => places.source(id, cause),
      );
    }
  }
  for (const passage of contents.flatMap(({ passages }) => passages)) {
    // Markdown's marks may break up a key.
    const shown = /[\\*`&]/.test(passage.text) && !markdownFault(passage.text) ? readMarkdown(passage.text) : [];
    search(passage.id, [passage, `${passage.title?.replace(/\?$/, '')}: ${passage.text}`, shown], (cause) =>
      places.source(passage.id, cause, 'text'),
    );
  }
  const { reviewed = [], ...settings } = all;
  for (const [key, value] of Object.entries(settings)) search(key, value, (cause) => settingsFile.fault([key], cause));
  for (const {
    text,
    sources: [id = ''],
  } of reviewed)
    search(id, text, (cause) => places.source(id, `the reviewed wording of ${cause}`));
  return faults;
}
