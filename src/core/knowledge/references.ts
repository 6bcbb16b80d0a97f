import { markdownFault } from './markdown.ts';
import type { Fault, Locator } from './package-error.ts';
import type { Entity, Passage } from './schema.ts';
import type { Settings } from './settings.ts';
import { factId } from './sources.ts';

/** Settings that a CV implies. They apply unless `scout.yaml` sets its own. */
export interface Defaults {
  subject: string;
  strengths: string[];
}

export interface Content {
  file: Locator;
  defaults?: Defaults;
  entities: Entity[];
  passages: Passage[];
  /** Its passages are plain text, and not Markdown. */
  plain?: boolean;
  isImported?: boolean;
}

type Place = [file: Locator, path: PropertyKey[]];

/** Ids that are used twice, names that point at nothing, and Markdown that is past the limits. */
export function referenceFaults(contents: Content[], settings: Settings, settingsFile: Locator): Fault[] {
  const faults: Fault[] = [];
  const report = ([file, path]: Place, cause: string): void => void faults.push(file.fault(path, cause));
  const entityIds = new Map<string, Place>();
  const sourceIds = new Map<string, Place>();

  const claim = (ids: Map<string, Place>, id: string, place: Place): void => {
    const earlier = ids.get(id);
    if (!earlier) return void ids.set(id, place);
    const { file, line } = earlier[0].fault(earlier[1], '');
    report(place, `the id "${id}" is already used at ${file}:${line}`);
  };
  const checkStrength = (strength: string | undefined, place: Place): void => {
    if (strength === undefined || settings.strengths.length === 0 || settings.strengths.includes(strength)) return;
    report(place, `the strength "${strength}" is not among scout.yaml's strengths (${settings.strengths.join(', ')})`);
  };

  for (const { file, entities } of contents) {
    entities.forEach((entity, index) => {
      const at = (...path: PropertyKey[]): Place => [file, ['entities', index, ...path]];
      const repeated = entityIds.has(entity.id);
      claim(entityIds, entity.id, at('id'));
      if (repeated) return;
      const keys = Object.keys(entity.facts ?? {});
      for (const key of keys) claim(sourceIds, factId(entity, key), at('facts', key));
      if (entity.boundary) claim(sourceIds, factId(entity, 'boundary'), at('boundary'));
      for (const key of entity.complete?.filter((name) => !keys.includes(name)) ?? []) {
        report(at('complete'), `"complete" names "${key}", which is not a fact of "${entity.id}"`);
      }
      checkStrength(entity.strength, at('strength'));
    });
  }
  for (const { file, passages } of contents) {
    passages.forEach(({ id, about, strength, text }, index) => {
      const at = (key: string): Place => [file, ['passages', index, key]];
      claim(sourceIds, id, at('id'));
      if (about !== undefined && !entityIds.has(about)) report(at('about'), `no entity has the id "${about}"`);
      checkStrength(strength, at('strength'));
      const excess = markdownFault(text);
      if (excess) report(at('text'), `"text" ${excess.cause}`);
    });
  }
  const { subject } = settings.persona;
  if (subject !== undefined && !entityIds.has(subject)) {
    report([settingsFile, ['persona', 'subject']], `no entity has the id "${subject}"`);
  }
  return faults;
}
