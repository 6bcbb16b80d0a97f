import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { Entity } from '../../knowledge/schema.ts';
import type { Fact, Source } from '../../knowledge/sources.ts';
import { aspectTerm } from '../../knowledge/views.ts';
import type { Aspect } from '../../language/locales/language-data.ts';
import { outside } from '../../language/phrases.ts';
import { comparable, readQuantities, type Quantity } from '../../language/quantities.ts';
import { enumerate, fill } from '../../language/text/text.ts';
import { readWords, type Word } from '../../language/words.ts';
import type { Statement } from '../contract/contract.ts';
import { coverage, makeQuery, type Term } from './query.ts';

export type FactSource = Source & { entity: Entity; fact: Fact };

export function factsOf(entity: Entity, knowledge: Knowledge): FactSource[] {
  return knowledge.sourcesOf(entity).filter((source): source is FactSource => source.fact !== undefined);
}

export function valueOf({ fact }: FactSource): string {
  return fact.values.join(', ');
}

/** Every index term of a source. */
export function indexTermsOf(source: Source, knowledge: Knowledge): Set<string> {
  return knowledge.termsOf(source).all;
}

/** The entity's fact for an aspect such as price: by its key ("cost") if possible, else by its value ("$89"). */
export function factFor(entity: Entity, aspect: Aspect, knowledge: Knowledge): FactSource | undefined {
  const { stems } = knowledge.language.aspects[aspect];
  const holding = factsOf(entity, knowledge).filter((source) =>
    indexTermsOf(source, knowledge).has(aspectTerm(aspect)),
  );
  const isKeyed = (source: Source): boolean => stems.some((stem) => knowledge.termsOf(source).titles[0]?.has(stem));
  return holding.find(isKeyed) ?? factsOf(entity, knowledge).find(isKeyed) ?? holding[0];
}

/** The fact whose key the terms name best. */
export function factNamed(entity: Entity, terms: readonly Term[], knowledge: Knowledge): FactSource | undefined {
  const keyTerms = terms.filter((term) => !term.light);
  const scored = factsOf(entity, knowledge).map((source) => ({
    source,
    fit: coverage(keyTerms, knowledge.termsOf(source).titles[0] ?? new Set()),
  }));
  return scored.filter(({ fit }) => fit > 0).sort((a, b) => b.fit - a.fit)[0]?.source;
}

export function amountOf(source: FactSource, { language }: Knowledge): { value: number; unit: string } | undefined {
  const quantities = readQuantities(readWords(valueOf(source), language), language);
  const [first] = quantities;
  // The first number of "30-45 minutes" has its unit from the second.
  return first && comparable({ ...first, unit: first.unit ?? quantities[1]?.unit });
}

export interface Bound {
  side: 'under' | 'over';
  quantity: Quantity;
  isInclusive: boolean;
}

/** Reads a limit such as "under $50". `rest` is the other words. */
export function readBound(words: Word[], { language }: Knowledge): { bound?: Bound; rest: Word[] } {
  const quantities = readQuantities(words, language);
  for (const side of ['under', 'over'] as const) {
    for (const span of language.bounds[side].find(words)) {
      const quantity = quantities.find(({ from }) => from === span.to);
      const isInclusive = language.bounds.inclusive.test(words.slice(span.from, span.to));
      if (quantity) return { bound: { side, quantity, isInclusive }, rest: outside(words, [span, quantity]) };
    }
  }
  return { rest: words };
}

/** Undefined where the two are in units that cannot be compared. */
export function withinBound(
  source: FactSource,
  { side, quantity, isInclusive }: Bound,
  knowledge: Knowledge,
): boolean | undefined {
  const amount = amountOf(source, knowledge);
  const limit = comparable(quantity);
  if (!amount || (limit.unit && limit.unit !== amount.unit)) return undefined;
  if (amount.value === limit.value) return isInclusive;
  return side === 'under' ? amount.value < limit.value : amount.value > limit.value;
}

export interface Extreme {
  end: 'lowest' | 'highest';
  aspect?: Aspect;
  /** The question's other words. */
  rest: Word[];
}

/** Reads a superlative or comparative: "cheapest" asks for the lowest price. */
export function readExtreme(words: Word[], { language }: Knowledge): Extreme | undefined {
  const found = language.extremes.find(({ cues }) => cues.test(words));
  return found && { end: found.end, aspect: found.aspect, rest: outside(words, found.cues.find(words)) };
}

/** Which entities come out lowest or highest. Nothing, unless at least two have the fact in one unit. */
export function findExtreme(
  entities: Entity[],
  { end, aspect, rest }: Extreme,
  knowledge: Knowledge,
): { winners: Entity[]; statement: Statement; compared: FactSource[] } | undefined {
  const { terms } = makeQuery(rest, [], knowledge);
  const measured = entities.flatMap((entity) => {
    const source = aspect ? factFor(entity, aspect, knowledge) : factNamed(entity, terms, knowledge);
    const amount = source && amountOf(source, knowledge);
    return amount ? [{ source, ...amount }] : [];
  });
  // "Free" has no number, so it is counted as 0. Otherwise a paid entity would be called the cheapest.
  const isFree = (entity: Entity): FactSource[] => {
    const source = aspect === 'price' ? factFor(entity, aspect, knowledge) : undefined;
    const free =
      source &&
      !amountOf(source, knowledge) &&
      knowledge.language.cues.free.test(readWords(valueOf(source), knowledge.language));
    return free ? [source] : [];
  };
  const unit = measured[0]?.unit ?? '';
  measured.push(...entities.flatMap(isFree).map((source) => ({ source, value: 0, unit })));
  if (measured.length < 2 || measured.some((each) => each.unit !== unit)) return undefined;

  const target = Math[end === 'lowest' ? 'min' : 'max'](...measured.map(({ value }) => value));
  const sources = measured.filter(({ value }) => value === target).map(({ source }) => source);
  const [first] = sources as [FactSource];
  const { templates } = knowledge.language.data;
  const names = enumerate(
    sources.map(({ entity }) => entity.name),
    templates.and,
  );
  const template = sources.length === measured.length ? templates.same : templates[end];
  const text = fill(template, { entity: names, entities: names, key: first.fact.key, value: valueOf(first) });
  const compared = measured.map(({ source }) => source);
  return {
    winners: sources.map(({ entity }) => entity),
    statement: { text, sources, derived: true, fixed: true },
    compared,
  };
}
