import type { Source } from '../../knowledge/sources.ts';
import { unique } from '../../language/text/text.ts';
import { contentStems, readWords } from '../../language/words.ts';
import { MOST_AT_ONCE, quote } from '../contract/statement.ts';
import type { Finding, ToolRequest } from '../decide/finding.ts';
import { withStrength } from '../decide/strength.ts';
import { factFor, factNamed, heldBy } from '../find/facts.ts';
import { FIT, matchOf, type Term } from '../find/query.ts';

/** The end of "how much is a service for my van": it trails the entity's name, and no source that was found has it. */
function isCircumstance(term: Term, { knowledge, reading, question, search }: ToolRequest): boolean {
  const [entity] = reading.entities;
  const name = question.mentions.findLast(({ entities }) => entity && entities.includes(entity));
  if (!entity || !name || term.aspect || reading.origin !== 'named') return false;
  const at = question.words.findIndex((word) => word === term.words[0]);
  const between = question.words.slice(name.to, Math.max(at, 0));
  const isAlsoAsked = between.some((word) => knowledge.language.is('and', word));
  const trails = !isAlsoAsked && between.some((word) => word.stop && !/['’]/.test(word.before));
  const found = search.candidates.slice(0, MOST_AT_ONCE).map(({ source }) => source);
  const isHeld = [...found, ...knowledge.sourcesOf(entity)].some(
    (source) => matchOf(term, heldBy(source, knowledge)) >= FIT.kind,
  );
  return trails && !isHeld;
}

/** A fact asked for by its key or aspect and nothing else: "how much is it?", "what sizes?". */
export function get(request: ToolRequest): Finding | undefined {
  const { knowledge, reading, question } = request;
  const { query } = request.search;
  const [entity] = reading.entities;
  if (question.polar || !entity || reading.entities.length > 1) return undefined;
  const telling = query.terms.filter((term) => !term.light && !isCircumstance(term, request));
  if (telling.length === 0) {
    if (query.terms.some((term) => !term.light)) return undefined;
    // "Who does it?" has no word to search by, but an entity's edges are what lead to people.
    const [edge] = knowledge.language.cues.person.test(reading.topic) ? knowledge.graph.edges(entity) : [];
    const asksWhoIs = knowledge.language.cues.brief.test(question.words);
    return edge && !asksWhoIs ? { stance: 'stated', entities: [entity], statements: [quote(edge.source)] } : undefined;
  }
  const sources = telling.map((term) =>
    term.aspect ? factFor(entity, term.aspect, knowledge) : factNamed(entity, [term], knowledge),
  );
  const facts = unique(sources.filter((source) => source !== undefined));
  const listsKeys = reading.topic.some((word) => knowledge.language.is('and', word));
  if (sources.includes(undefined) || (facts.length > 1 && !listsKeys)) return undefined;
  return {
    stance: 'stated',
    entities: [entity],
    statements: facts.slice(0, MOST_AT_ONCE).map((source) => withStrength(source, source.text, knowledge)),
  };
}

/** "How much is the blue one?": the colour only tells whose price is meant. */
export function ofDescribed({ knowledge, question, reading, search }: ToolRequest): Finding | undefined {
  const { query, candidates } = search;
  const { language, names } = knowledge;
  const isType = ({ words: [word] }: Term): boolean => names.ofType(word?.stem ?? '').length > 1;
  const telling = query.terms.filter((term) => !term.light && !isType(term));
  const aspect = telling.find((term) => term.aspect)?.aspect;
  const describers = telling.filter((term) => !term.aspect);
  if (question.polar || !aspect || (reading.origin !== 'open' && !reading.ambiguous)) return undefined;
  const describes = (source: Source): boolean => {
    const value = new Set(contentStems(readWords(source.fact?.values.join(', ') ?? '', language)));
    const isHeld = (term: Term): boolean => matchOf(term, heldBy(source, knowledge)) === 1;
    return describers.some((term) => matchOf(term, value) === 1) && describers.every(isHeld);
  };
  const [entity, other] = unique(candidates.flatMap(({ source }) => (describes(source) ? (source.entity ?? []) : [])));
  const fact = entity && !other ? factFor(entity, aspect, knowledge) : undefined;
  return fact && { stance: 'stated', entities: [fact.entity], statements: [withStrength(fact, fact.text, knowledge)] };
}
