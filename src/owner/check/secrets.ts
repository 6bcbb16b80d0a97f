import type { Bundle } from '../../core/knowledge/bundle.ts';
import type { Fault, Locator } from '../../core/knowledge/package-error.ts';
import { factId } from '../../core/knowledge/sources.ts';
import { findSecret } from '../../core/language/text/find-secret.ts';
import type { Places } from './places.ts';

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

/** Scans everything that a bundle would publish for secrets, except the ids in `allowed` (`public` in scout.yaml). */
export function secretFaults(bundle: Bundle, places: Places, settingsFile: Locator, allowed: string[]): Fault[] {
  const faults: Fault[] = [];
  const search = (id: string, value: unknown, place: (cause: string) => Fault): void => {
    const secret = allowed.includes(id) ? undefined : stringsIn(value).map(findSecret).find(Boolean);
    const remedy = `Remove it or, if everyone may see it, add that id to "public" in scout.yaml`;
    if (secret) faults.push(place(`"${id}" holds what looks like a secret: ${secret}. ${remedy}`));
  };
  for (const { facts = {}, ...entity } of bundle.entities) {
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
  for (const passage of bundle.passages) {
    search(passage.id, [passage, `${passage.title?.replace(/\?$/, '')}: ${passage.text}`], (cause) =>
      places.source(passage.id, cause, 'text'),
    );
  }
  const { reviewed = [], ...settings } = bundle.settings;
  for (const [key, value] of Object.entries(settings)) search(key, value, (cause) => settingsFile.fault([key], cause));
  for (const {
    text,
    sources: [id = ''],
  } of reviewed)
    search(id, text, (cause) => places.source(id, `the reviewed wording of ${cause}`));
  return faults;
}
