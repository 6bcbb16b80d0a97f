import type { Entity, Passage } from '../../../core/knowledge/schema.ts';
import { unique } from '../../../core/language/text/text.ts';
import { digest, slug } from '../document/text.ts';

interface Conflict {
  /** As the second entity spells it. */
  key: string;
  values: [first: string, second: string];
}

function comparable(values: string[]): string {
  return values
    .map((value) => value.toLowerCase().replace(/\s+|[.,]00\b/g, ''))
    .sort()
    .join();
}

export function factsBySlug({ facts = {} }: Entity): Map<string, string[]> {
  return new Map(Object.entries(facts).map(([key, values]) => [slug(key), values]));
}

/** The facts that two descriptions of one entity both give, with different values. */
export function entityConflicts(first: Entity, second: Entity): Conflict[] {
  const known = factsBySlug(first);
  return Object.entries(second.facts ?? {}).flatMap(([key, values]): Conflict[] => {
    const other = known.get(slug(key));
    return other && comparable(other) !== comparable(values)
      ? [{ key, values: [other.join(', '), values.join(', ')] }]
      : [];
  });
}

/** Merges two entities. Where both have a value, the first wins. */
function joinEntity(first: Entity, second: Entity): Entity {
  const known = factsBySlug(first);
  const added = Object.entries(second.facts ?? {}).filter(([key]) => !known.has(slug(key)));
  const aliases = unique([...(first.aliases ?? []), second.name, ...(second.aliases ?? [])]).filter(
    (alias) => alias !== first.name,
  );
  return {
    ...second,
    ...Object.fromEntries(Object.entries(first).filter(([, value]) => value !== undefined)),
    aliases: aliases.length > 0 ? aliases : undefined,
    facts: { ...first.facts, ...Object.fromEntries(added) },
  };
}

interface Joinable {
  path: string;
  entities: Entity[];
  passages: Passage[];
}

/**
 * Makes ids unique across imported documents, in place. Entities with the same id are merged, such as a product in a
 * price list and a stock list. On a conflict the owner's `own` entity wins; two imported ones are both kept, for `scout
 * check` to report.
 */
export function joinDocuments(documents: Joinable[], own: Entity[] = []): void {
  const entities = new Map(own.map((entity) => [entity.id, entity]));
  const owned = new Set(own);
  const passages = new Map<string, Passage>();
  for (const document of documents) {
    const renamed = new Map<string, string>();
    const distinct = (id: string, detail: unknown): string =>
      `${id}-${digest(document.path + JSON.stringify(detail), 4)}`;
    document.entities = document.entities.filter((entity) => {
      const earlier = entities.get(entity.id);
      if (earlier && (owned.has(earlier) || entityConflicts(earlier, entity).length === 0)) {
        Object.assign(earlier, joinEntity(earlier, entity));
        return false;
      }
      if (earlier) renamed.set(entity.id, (entity.id = distinct(entity.id, [entity.type, entity.url])));
      while (entities.has(entity.id)) entity.id = distinct(entity.id, entity.facts);
      return entities.set(entity.id, entity);
    });
    document.passages = document.passages.filter((passage) => {
      if (passage.about !== undefined) passage.about = renamed.get(passage.about) ?? passage.about;
      const earlier = passages.get(passage.id);
      if (earlier?.text === passage.text && earlier.about === passage.about) return false;
      while (passages.has(passage.id)) passage.id = distinct(passage.id, passage.text);
      return passages.set(passage.id, passage);
    });
  }
}
