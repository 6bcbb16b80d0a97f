/** Three-way merge of the owner's edits to an imported entry with the source's changes, by field. Each fact is a field. */
import { createHash } from 'node:crypto';
import type { Entity, Passage } from '../../../core/knowledge/schema.ts';
import { unique } from '../../../core/language/text/text.ts';
import { digest } from '../document/text.ts';

export type Item = Entity | Passage;
export type Value = string | string[];
type Fields = Map<string, Value>;

export const FACT_PREFIX = 'facts.';
/** Fields that only affect retrieval. They never conflict: the owner's values and the source's are combined. */
const SEARCH_FIELDS = ['aliases', 'phrasings'];
/** Fields that an owner may have added to an imported entry. `recoverBase` strips these groups cumulatively. */
const ADDITIONS = [SEARCH_FIELDS, ['complete', 'boundary', 'strength'], ['type', 'about']];

function digestOf(item: Item): string {
  return digest(
    JSON.stringify(
      Object.entries(item)
        .filter(([, value]) => value !== undefined)
        .sort(([a], [b]) => (a < b ? -1 : 1)),
    ),
  );
}

export function fieldsOf(item: Item): Fields {
  const { facts = {}, ...rest } = item as Entity;
  const named = Object.entries(facts).map(([key, values]): [string, Value] => [FACT_PREFIX + key, values]);
  const own = Object.entries<Value | undefined>(rest).filter(([key, value]) => key !== 'id' && value?.length) as [
    string,
    Value,
  ][];
  return new Map([...own, ...named]);
}

const shortHash = (value: Value): string =>
  createHash('sha256').update(JSON.stringify(value)).digest('base64url').slice(0, 4);

/** The merge base that a snapshot stores for an entry: the entry's digest, then a hash of each field's name and value. */
export function mergeBaseOf(item: Item): string {
  return [digestOf(item), ...[...fieldsOf(item)].map(([name, value]) => shortHash(name) + shortHash(value))].join(' ');
}

/** Finds the entry as it was imported, by its digest, among `items` with and without the owner's additions. */
function recoverBase(entryDigest: string, ...items: (Item | undefined)[]): Item | undefined {
  const without = (item: Item, keys: string[]): Item =>
    Object.fromEntries(Object.entries(item).filter(([key]) => !keys.includes(key))) as Item;
  const removals = [
    [],
    ...SEARCH_FIELDS.map((key) => [key]),
    ...ADDITIONS.map((_, at) => ADDITIONS.slice(0, at + 1).flat()),
  ];
  // The formats that need this had no `date`, which the source may have now.
  return items
    .flatMap((item) => (item ? removals.map((keys) => without(item, [...keys, 'date'])) : []))
    .find((item) => digestOf(item) === entryDigest);
}

/**
 * Returns a test of whether a field still has its imported value. Formats 1 and 2 stored only the whole entry's digest;
 * if the base cannot be recovered from that, every value counts as changed.
 */
function baseMatcher(record: string, own?: Item, source?: Item): (name: string, value?: Value) => boolean {
  const [entryDigest = '', ...written] = record.split(' ');
  const recovered = written.length > 0 ? undefined : recoverBase(entryDigest, own, source);
  const tokens = recovered ? mergeBaseOf(recovered).split(' ').slice(1) : written;
  const values = new Map(tokens.map((token) => [token.slice(0, 4), token.slice(4)]));
  return (name, value) =>
    tokens.length > 0 ? values.get(shortHash(name)) === (value && shortHash(value)) : value === undefined;
}

/** Whether the owner has changed or added any field other than aliases and phrasings. */
export function isRewritten(own: Item, record: string): boolean {
  if (record.startsWith(digestOf(own))) return false;
  const isBase = baseMatcher(record, own);
  return [...fieldsOf(own)].some(([name, value]) => !SEARCH_FIELDS.includes(name) && !isBase(name, value));
}

/** The aliases and phrasings of an entry, where the owner has changed them. */
export function editedSearchFields(own: Item, record: string): Fields {
  const isBase = baseMatcher(record, own);
  return new Map([...fieldsOf(own)].filter(([name, value]) => SEARCH_FIELDS.includes(name) && !isBase(name, value)));
}

export const areSame = (a?: Value, b?: Value): boolean => JSON.stringify(a) === JSON.stringify(b);

/** `updates` are the fields to change in the owner's entry. `conflicts` are those that both sides changed differently. */
export function mergeFields(
  own: Item,
  source: Item,
  record: string,
): { updates: Map<string, Value | undefined>; conflicts: string[] } {
  const ours = fieldsOf(own);
  const theirs = fieldsOf(source);
  const isBase = baseMatcher(record, own, source);
  const updates = new Map<string, Value | undefined>();
  const conflicts: string[] = [];
  for (const name of new Set([...ours.keys(), ...theirs.keys()])) {
    const mine = ours.get(name);
    const fresh = theirs.get(name);
    if (areSame(mine, fresh) || isBase(name, fresh)) continue;
    if (isBase(name, mine)) updates.set(name, fresh);
    else if (SEARCH_FIELDS.includes(name)) updates.set(name, unique([mine ?? [], fresh ?? []].flat()));
    // A field that the owner has taken out stays out.
    else if (mine !== undefined) conflicts.push(name);
  }
  return { updates, conflicts };
}
