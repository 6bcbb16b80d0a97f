/**
 * An owner overrides an import by editing its snapshot, by writing an entity of the same id, or with a correction. One
 * rule serves all three: if the source has changed since, the build stops; if it has gone, the override goes with it.
 */
import type { DataFile } from '../../../core/knowledge/data-file.ts';
import type { Fault } from '../../../core/knowledge/package-error.ts';
import type { Content } from '../../../core/knowledge/references.ts';
import type { Entity } from '../../../core/knowledge/schema.ts';
import { shorten } from '../../../core/language/text/text.ts';
import { entityConflicts, factsBySlug } from '../records/join.ts';
import { slug } from '../document/text.ts';
import { areSame, FACT_PREFIX, type Item, type Value } from '../snapshot/merge.ts';
import { disputedValue, type Snapshot } from '../snapshot/snapshot.ts';
import type { PublicationRecord } from './record.ts';

/** An override whose source is no longer what it was. */
export interface StaleOverride {
  /** What was overridden, in words, and the owner's value for it. */
  what: string;
  own: Value;
  /** The source's value now. Absent if it has gone. */
  source?: Value;
  /** The owner's entry, and the field of it if the rest still has a source. A correction has none. */
  item?: Item;
  field?: string;
  /** Places a message at the line that the owner deletes to keep their value. */
  place: (cause: string) => Fault;
}

const MAX_SHOWN = 160;
/** How many characters of a long value are shown before the first difference. */
const CONTEXT_LENGTH = 40;

function excerpt(value: Value, other: Value): string {
  const [text = '', rest = ''] = [value, other].map((each) => [each].flat().join(', ').replace(/\s+/g, ' '));
  const firstDifference = text.split('').findIndex((character, at) => character !== rest[at]);
  const from =
    text.length > MAX_SHOWN ? Math.max(0, (firstDifference < 0 ? text.length : firstDifference) - CONTEXT_LENGTH) : 0;
  return `"${from > 0 ? '…' : ''}${shorten(text.slice(from), MAX_SHOWN)}"`;
}

const named = (id: string, field?: string): string =>
  field ? `the ${field.replace(FACT_PREFIX, '')} of "${id}"` : `"${id}"`;

/** The edits to a snapshot that its source has overtaken. The merge lists them under `conflicts`. */
export function staleEdits({ conflicts, entities, passages }: Snapshot, file: DataFile): StaleOverride[] {
  return conflicts.flatMap((conflict, at) => {
    const { id, field, source } = conflict;
    // An entity and a passage may have the same id.
    const item = [...passages, ...entities].find(
      (each) => each.id === id && disputedValue(conflict, each) !== undefined,
    );
    const own = disputedValue(conflict, item);
    const place = (cause: string): Fault => file.fault(['conflicts', at], cause);
    return own === undefined
      ? []
      : { what: named(id, field), own, source: source?.length ? source : undefined, item, field, place };
  });
}

/**
 * The same for the owner's own entities, whose imported twins the record remembers. `earlier` are the imported entities
 * as they were before this reading, and `isDeleted` tells those that the owner took out of a snapshot.
 */
export function staleEntities(
  own: Entity[],
  imported: { now: Entity[]; earlier: Entity[]; isDeleted: (id: string) => boolean },
  { overrides, file }: PublicationRecord,
): StaleOverride[] {
  const [now, earlier] = [imported.now, imported.earlier].map(
    (entities) => new Map(entities.map((entity) => [entity.id, entity])),
  );
  const recorded = new Map(overrides);
  overrides.clear();
  return own.flatMap((item): StaleOverride[] => {
    const { id, name, facts = {} } = item;
    const twin = now?.get(id);
    const before = recorded.get(id);
    const placeAt =
      (...keys: string[]) =>
      (cause: string): Fault =>
        file.fault(['overrides', id, ...keys], cause);
    if (!twin) {
      if (!(before ?? earlier?.has(id)) || imported.isDeleted(id)) return [];
      overrides.set(id, before ?? new Map<string, never>());
      return [{ what: named(id), own: name, item, place: placeAt() }];
    }
    const theirs = factsBySlug(twin);
    const former = factsBySlug(earlier?.get(id) ?? twin);
    const values: NonNullable<typeof before> = new Map();
    overrides.set(id, values);
    return Object.entries(facts).flatMap(([key, value]): StaleOverride[] => {
      const source = theirs.get(slug(key));
      const known = before?.get(key);
      // An owner who has changed their value again has seen the source's.
      const base = known ? (areSame(known.own, value) ? known.source : source) : (former.get(slug(key)) ?? source);
      const differs = !source || entityConflicts({ id, name, facts: { [key]: value } }, twin).length > 0;
      const isStale = differs && !areSame(base, source);
      const kept = isStale ? base : source;
      if (kept) values.set(key, { own: value, source: kept });
      const field = FACT_PREFIX + key;
      return isStale ? [{ what: named(id, field), own: value, source, item, field, place: placeAt(key) }] : [];
    });
  });
}

function withdraw({ item, field }: StaleOverride, contents: Content[]): void {
  if (!item) return;
  if (field?.startsWith(FACT_PREFIX)) {
    const entity = item as Entity;
    const key = field.slice(FACT_PREFIX.length);
    Reflect.deleteProperty(entity.facts ?? {}, key);
    entity.complete &&= entity.complete.filter((each) => each !== key);
  } else if (field) Reflect.deleteProperty(item, field);
  else
    for (const content of contents) {
      content.entities = content.entities.filter((each) => each !== item);
      content.passages = content.passages.filter((each) => each !== item && ('text' in item || each.about !== item.id));
    }
}

/** Applies the rule to `contents`. `conflicts` stop a build. What has `lapsed` is left out, and stays in the owner's file. */
export function settle(overrides: StaleOverride[], contents: Content[]): { conflicts: Fault[]; lapsed: Fault[] } {
  const conflicts: Fault[] = [];
  const lapsed: Fault[] = [];
  for (const override of overrides) {
    const { what, own, source, item, place } = override;
    if (source) {
      const cause = `conflict: you changed ${what} to ${excerpt(own, source)}, but its source now says ${excerpt(source, own)}`;
      conflicts.push(
        place(`${cause}. Give yours the source’s value or, to keep yours, delete the record that starts at this line`),
      );
      continue;
    }
    withdraw(override, contents);
    const remedy = item ? '. To publish it as your own, delete the record that starts at this line' : '';
    lapsed.push(place(`the source of ${what} has gone, so your ${excerpt(own, '')} is left out${remedy}`));
  }
  return { conflicts, lapsed };
}
