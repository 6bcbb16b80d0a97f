import type { Source } from '../../knowledge/sources.ts';
import { aspectTerm, termsOf } from '../../knowledge/views.ts';
import { isMoney, readQuantities } from '../../language/quantities.ts';
import { fill, unique } from '../../language/text/text.ts';
import { readWords } from '../../language/words.ts';
import { MAX_LINES, MAX_STATEMENTS, quote, withRestCounted } from '../contract/contract.ts';
import type { Finding, ToolRequest } from '../decide/finding.ts';
import { withStrength } from '../decide/present.ts';
import { factFor, factNamed, factsOf, indexTermsOf, valueOf } from '../find/facts.ts';
import { TERM_WEIGHTS, makeQuery, matchOf, type Term } from '../find/query.ts';
import { hasThingPronoun } from '../understand/subject.ts';
import { byStrength } from './evidence.ts';

/**
 * Whether a term is incidental, like "van" in "how much is a service for my van?": it follows the entity's name, and
 * neither the entity's sources nor the best candidates have it.
 */
function isIncidental(term: Term, { knowledge, interpretation, question, search }: ToolRequest): boolean {
  const [entity] = interpretation.subjects;
  const name = question.mentions.findLast(({ entities }) => entity && entities.includes(entity));
  if (!entity || !name || term.aspect || interpretation.origin !== 'named') return false;
  const at = question.words.findIndex((word) => word === term.words[0]);
  const between = question.words.slice(name.to, Math.max(at, 0));
  const isAlsoAsked = between.some((word) => knowledge.language.is('and', word));
  const trails = !isAlsoAsked && between.some((word) => word.stop && !/['’]/.test(word.before));
  const found = search.candidates.slice(0, MAX_STATEMENTS).map(({ source }) => source);
  const isInSource = [...found, ...knowledge.sourcesOf(entity)].some(
    (source) => matchOf(term, indexTermsOf(source, knowledge)) >= TERM_WEIGHTS.kind,
  );
  return trails && !isInSource;
}

/** A fact asked for by its key or aspect and nothing else: "how much is it?", "what sizes?". */
export function get(request: ToolRequest): Finding | undefined {
  const { knowledge, interpretation, question } = request;
  const { query } = request.search;
  const [entity] = interpretation.subjects;
  if (question.polar || !entity || interpretation.subjects.length > 1) return undefined;
  const keyTerms = query.terms.filter((term) => !term.light && !isIncidental(term, request));
  if (keyTerms.length === 0) {
    if (query.terms.some((term) => !term.light)) return undefined;
    // "Who does it?" has no word to search by, so the entity's first link to another entity answers: "done by: Dana".
    const [edge] = knowledge.language.cues.person.test(interpretation.topic) ? knowledge.graph.edges(entity) : [];
    const asksWhoIs = knowledge.language.cues.brief.test(question.words);
    return edge && !asksWhoIs ? { stance: 'stated', subjects: [entity], statements: [quote(edge.source)] } : undefined;
  }
  const named = keyTerms.map((term) => (term.aspect ? undefined : factNamed(entity, [term], knowledge)));
  const holds = (source: Source | undefined, { aspect }: Term): boolean =>
    !!source && !!aspect && indexTermsOf(source, knowledge).has(aspectTerm(aspect));
  // A row may have a price for each quantity. The one that is named is meant, and otherwise all of them.
  const prices = factsOf(entity, knowledge).filter(
    (source) => /\d/.test(source.fact.key) && keyTerms.some((term) => holds(source, term)),
  );
  if (
    prices.length > 1 &&
    !named.some(Boolean) &&
    keyTerms.every(({ aspect, words }) => aspect ?? /^\d/.test(words[0]?.norm ?? ''))
  )
    return {
      stance: 'stated',
      subjects: [entity],
      statements: prices.slice(0, MAX_LINES).map((source) => ({ ...quote(source), item: true })),
    };
  const sources = keyTerms.map((term, at) =>
    term.aspect ? (named.find((source) => holds(source, term)) ?? factFor(entity, term.aspect, knowledge)) : named[at],
  );
  const facts = unique(sources.filter((source) => source !== undefined));
  const listsKeys = interpretation.topic.some((word) => knowledge.language.is('and', word));
  if (sources.includes(undefined) || (facts.length > 1 && !listsKeys)) return undefined;
  return {
    stance: 'stated',
    subjects: [entity],
    statements: facts.slice(0, MAX_STATEMENTS).map((source) => withStrength(source, source.text, knowledge)),
  };
}

/** "How much is the blue one?": the colour only tells whose price is meant. */
export function ofDescribed({ knowledge, question, interpretation, search }: ToolRequest): Finding | undefined {
  const { query, candidates } = search;
  const { language, names } = knowledge;
  const isType = ({ words: [word] }: Term): boolean => names.ofType(word?.stem ?? '').length > 1;
  const keyTerms = query.terms.filter((term) => !term.light && !isType(term));
  const aspectOf = ({ aspect, words: [word] }: Term): Term['aspect'] =>
    aspect ?? (language.aspects.price.stems.includes(word?.stem ?? '') ? 'price' : undefined);
  const aspect = keyTerms.map(aspectOf).find(Boolean);
  const describers = keyTerms.filter((term) => !aspectOf(term));
  if (question.polar || !aspect || (interpretation.origin !== 'open' && !interpretation.ambiguous)) return undefined;
  const describes = (source: Source): boolean => {
    const value = new Set(
      termsOf(readWords(source.fact?.values.join(', ') ?? '', language), language, () => false).filter(
        (term) => term[0] !== '#',
      ),
    );
    const isInSource = (term: Term): boolean => matchOf(term, indexTermsOf(source, knowledge)) === 1;
    return describers.some((term) => matchOf(term, value) === 1) && describers.every(isInSource);
  };
  const [entity, other] = unique(candidates.flatMap(({ source }) => (describes(source) ? (source.entity ?? []) : [])));
  const fact = entity && !other ? factFor(entity, aspect, knowledge) : undefined;
  return fact && { stance: 'stated', subjects: [fact.entity], statements: [withStrength(fact, fact.text, knowledge)] };
}

/** Answers "what tools has she used?" with that fact from each of her jobs and projects. One alone would mislead. */
export function gather({ knowledge, question, interpretation }: ToolRequest): Finding | undefined {
  const { language, settings } = knowledge;
  const pointsBack = hasThingPronoun(interpretation, language);
  const isNamed = interpretation.origin === 'named' && !interpretation.loose;
  if (question.polar || isNamed || pointsBack || !settings.persona.subject) return undefined;
  const { terms } = makeQuery(question.topic, [], knowledge);
  const [first, second, third] = terms.filter((term) => !term.light);
  const isOneThing = !second || (second.words[0]?.start ?? 0) - (first?.words.at(-1)?.end ?? 0) === 1;
  if (!first || first.aspect || third || !isOneThing) return undefined;

  const isAsked = (source: Source): boolean =>
    !!source.fact && matchOf(first, knowledge.termsOf(source).titles[0] ?? new Set()) >= TERM_WEIGHTS.synonym;
  const sources = byStrength(knowledge.graded.filter(isAsked), knowledge);
  if (sources.length < 2) return undefined;
  const lines = sources
    .slice(0, MAX_LINES)
    .map((source) => ({ ...withStrength(source, source.text, knowledge), item: true }));
  return { stance: 'stated', subjects: [], statements: withRestCounted(lines, sources.length, knowledge) };
}

/** "What is the total for A and B?": each price, and their sum if each is a plain amount in one currency. */
export function total({ knowledge, question, interpretation }: ToolRequest): Finding | undefined {
  const { language } = knowledge;
  const { subjects: entities } = interpretation;
  const prices = entities.flatMap((entity) => factFor(entity, 'price', knowledge) ?? []);
  const isAsked = language.cues.total.test(question.words) && !interpretation.ambiguous;
  if (!isAsked || entities.length < 2 || prices.length < entities.length) return undefined;

  // "$15 per wheel" cannot be added without knowing how many, nor "2 oil changes".
  const amounts = prices.flatMap((source) => {
    const words = readWords(valueOf(source), language);
    return readQuantities(words, language).filter((each) => isMoney(each) && each.to - each.from === words.length);
  });
  const adds =
    amounts.length === prices.length &&
    unique(amounts.map(({ unit }) => unit)).length === 1 &&
    readQuantities(interpretation.topic, language).length === 0;
  const cents = amounts.reduce((sum, { value }) => sum + Math.round(value * 100), 0);
  const sum = (cents / 100).toLocaleString(language.code, { minimumFractionDigits: cents % 100 === 0 ? 0 : 2 });
  const value = prices.map(valueOf)[0]?.replace(/\d(?:[\d., ]*\d)?/, sum) ?? sum;
  const lead = { text: fill(language.data.templates.total, { value }), sources: prices, derived: true, fixed: true };
  const lines = prices.map((source) => ({ ...quote(source, `${source.entity.name}: ${valueOf(source)}`), item: true }));
  return { stance: 'stated', subjects: entities, statements: adds ? [lead, ...lines] : lines };
}
