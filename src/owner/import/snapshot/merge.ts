/** Merges an owner's edits to an imported entry with its source's, field by field. Each fact is a field. */
import { createHash } from 'node:crypto';
import type { Entity, Passage } from '../../../core/knowledge/schema.ts';
import { unique } from '../../../core/language/text/text.ts';
import { digest } from '../document/text.ts';

export type Item = Entity | Passage;
export type Value = string | string[];
type Fields = Map<string, Value>;

export const FACT = 'facts.';
/** They only help to find an entry. The owner's and the source's add up. */
const FINDING_AIDS = ['aliases', 'phrasings'];
/** What an owner adds to an entry that no importer writes. */
const ADDITIONS = [FINDING_AIDS, ['complete', 'boundary', 'strength'], ['type', 'about']];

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
  const named = Object.entries(facts).map(([key, values]): [string, Value] => [FACT + key, values]);
  const own = Object.entries<Value | undefined>(rest).filter(([key, value]) => key !== 'id' && value?.length) as [
    string,
    Value,
  ][];
  return new Map([...own, ...named]);
}

const short = (value: Value): string =>
  createHash('sha256').update(JSON.stringify(value)).digest('base64url').slice(0, 4);

/** What is kept of an entry as it was imported: its digest, and those of each field's name and value. */
export function recordOf(item: Item): string {
  return [digestOf(item), ...[...fieldsOf(item)].map(([name, value]) => short(name) + short(value))].join(' ');
}

/** The entry as it was imported, if it is one of these, or one of these without the owner's additions. */
function recover(whole: string, ...items: (Item | undefined)[]): Item | undefined {
  const without = (item: Item, keys: string[]): Item =>
    Object.fromEntries(Object.entries(item).filter(([key]) => !keys.includes(key))) as Item;
  const removals = [
    [],
    ...FINDING_AIDS.map((key) => [key]),
    ...ADDITIONS.map((_, at) => ADDITIONS.slice(0, at + 1).flat()),
  ];
  return items
    .flatMap((item) => (item ? removals.map((keys) => without(item, keys)) : []))
    .find((item) => digestOf(item) === whole);
}

/** Says whether a field is as it was imported. Older snapshots kept only the whole entry's digest, which may not tell. */
function baseOf(record: string, own?: Item, source?: Item): (name: string, value?: Value) => boolean {
  const [whole = '', ...written] = record.split(' ');
  const recovered = written.length > 0 ? undefined : recover(whole, own, source);
  const tokens = recovered ? recordOf(recovered).split(' ').slice(1) : written;
  const values = new Map(tokens.map((token) => [token.slice(0, 4), token.slice(4)]));
  return (name, value) =>
    tokens.length > 0 ? values.get(short(name)) === (value && short(value)) : value === undefined;
}

/** Whether the owner has changed what the entry says, and not only how it is found. */
export function isRewritten(own: Item, record: string): boolean {
  if (record.startsWith(digestOf(own))) return false;
  const isBase = baseOf(record, own);
  return [...fieldsOf(own)].some(([name, value]) => !FINDING_AIDS.includes(name) && !isBase(name, value));
}

/** The aliases and phrasings of an entry, where the owner has changed them. */
export function addedAids(own: Item, record: string): Fields {
  const isBase = baseOf(record, own);
  return new Map([...fieldsOf(own)].filter(([name, value]) => FINDING_AIDS.includes(name) && !isBase(name, value)));
}

export const areSame = (a?: Value, b?: Value): boolean => JSON.stringify(a) === JSON.stringify(b);

/** The fields in which the owner's entry is to follow the source, and those that each has changed in its own way. */
export function mergeFields(
  own: Item,
  source: Item,
  record: string,
): { updates: Map<string, Value | undefined>; conflicts: string[] } {
  const [ours, theirs, isBase] = [fieldsOf(own), fieldsOf(source), baseOf(record, own, source)];
  const updates = new Map<string, Value | undefined>();
  const conflicts: string[] = [];
  for (const name of new Set([...ours.keys(), ...theirs.keys()])) {
    const [mine, fresh] = [ours.get(name), theirs.get(name)];
    if (areSame(mine, fresh) || isBase(name, fresh)) continue;
    if (isBase(name, mine)) updates.set(name, fresh);
    else if (FINDING_AIDS.includes(name)) updates.set(name, unique([mine ?? [], fresh ?? []].flat()));
    // A field that the owner has taken out stays out.
    else if (mine !== undefined) conflicts.push(name);
  }
  return { updates, conflicts };
}
