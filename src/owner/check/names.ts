import type { Knowledge } from '../../core/knowledge/knowledge.ts';
import type { Fault } from '../../core/knowledge/package-error.ts';
import { editDistance } from '../../core/language/text/distance.ts';
import { fold, unique } from '../../core/language/text/text.ts';
import { readWords } from '../../core/language/words.ts';
import { slug } from '../import/document/text.ts';
import { groupBy, type Places } from './places.ts';

const MAX_IDS_LISTED = 5;

/** Names and aliases that fit more than one entity, for which a visitor would be asked which they mean. */
export function ambiguousNames({ entities, language }: Knowledge, places: Places): Fault[] {
  const names = entities.flatMap((entity) =>
    [entity.name, ...(entity.aliases ?? [])].map((name) => ({ entity, name })),
  );
  return groupBy(
    names,
    ({ name }) =>
      readWords(name, language)
        .map(({ stem }) => stem)
        .join() || name,
  ).flatMap((group) => {
    const ids = unique(group.map(({ entity }) => `"${entity.id}"`));
    const last = group.findLast(({ entity, name }) => name !== entity.name) ?? group.at(-1);
    // "Pizza (small)" and "Pizza (large)" share "Pizza" on purpose.
    if (!last || ids.length < 2 || group.every(({ entity, name }) => entity.name.startsWith(`${name} (`))) return [];
    const isAlias = last.name !== last.entity.name;
    const cause = `the ${isAlias ? 'alias' : 'name'} "${last.name}" is ambiguous: it fits ${ids.slice(0, MAX_IDS_LISTED).join(' and ')}`;
    return places.entity(last.entity.id, cause, isAlias ? 'aliases' : 'name');
  });
}

/**
 * Finds likely broken references: if `done by` names an entity in other facts, a value such as "Danna" that names none
 * is probably a typo. Where most values name no entity, only near misses are reported.
 */
export function danglingValues({ entities, sources, graph }: Knowledge, places: Places): Fault[] {
  const names = new Set(entities.map(({ name }) => fold(name)));
  const relations = new Set(entities.flatMap((entity) => graph.edges(entity).map(({ relation }) => relation)));
  const facts = sources.flatMap(({ id, fact }) =>
    fact && relations.has(fact.key) ? fact.values.map((value) => ({ id, key: fact.key, value })) : [],
  );
  return groupBy(facts, ({ key }) => key).flatMap((group) => {
    const loose = group.filter(({ value }) => !names.has(fold(value)));
    return loose.flatMap(({ id, key, value }) => {
      const near =
        value.length > 3
          ? entities.find((entity) =>
              [entity.id, slug(entity.name)].some((name) => editDistance(slug(value), name, 1) <= 1),
            )
          : undefined;
      if (!near && loose.length * 2 > group.length) return [];
      return places.source(
        id,
        `"${key}" names an entity elsewhere, but no entity is called "${value}"${near ? `. Is it "${near.id}"?` : ''}`,
      );
    });
  });
}
