import { readWords, writeWords } from '../../language/words.ts';
import type { Finding, ToolRequest } from '../decide/finding.ts';
import { factSentence } from '../decide/present.ts';
import { isAmong, isOfSubject, allowsVerdict } from '../decide/verdict.ts';
import { factsOf, indexTermsOf, type FactSource } from '../find/facts.ts';
import { TERM_WEIGHTS, matchOf, type Term } from '../find/query.ts';
import { lastAsked } from '../remember/memory.ts';

/**
 * A word with at least this cosine to a listed value is the same kind of thing, so its absence from the list means no.
 */
const MIN_SAME_KIND_COSINE = 0.5;
const MAX_COMPARED = 30;

/** Whether the term is the kind of thing that the list holds. */
async function belongsIn(term: Term, list: FactSource, { knowledge, retriever }: ToolRequest): Promise<boolean> {
  const { language } = knowledge;
  const listTerms = indexTermsOf(list, knowledge);
  const kinds = term.words.flatMap(({ stem }) => language.kinds(stem));
  if ([...listTerms].some((stem) => [stem, ...language.kinds(stem)].some((kind) => kinds.includes(kind)))) return true;

  const siblings = knowledge.sources.filter(({ fact }) => fact?.key === list.fact.key);
  if (siblings.some((sibling) => matchOf(term, indexTermsOf(sibling, knowledge)) === 1)) return true;
  const cosines = await retriever.cosines(writeWords(term.words), list.fact.values.slice(0, MAX_COMPARED));
  return Math.max(...cosines) >= MIN_SAME_KIND_COSINE;
}

/** Answers no where a list declared complete lacks the thing: "motorcycle" against "vehicles: car, SUV". */
export async function closedList(request: ToolRequest): Promise<Finding | undefined> {
  const { knowledge, interpretation, question, search, memory } = request;
  const { language } = knowledge;
  const [entity] = interpretation.subjects;
  if (!question.polar || !entity) return undefined;

  // The verb of "does it run on Linux?" need not match the list's key, so it is not counted as a leftover word.
  const verb = question.words.find(
    (_, at) => language.is('subjects', question.words[at - 1]) || question.mentions.some(({ to }) => to === at),
  );
  for (const list of factsOf(entity, knowledge).filter(({ fact }) => fact.complete)) {
    const continues = language.cues.followUp.test(question.words) && lastAsked(memory)?.sources[0] === list.id;
    if (!isOfSubject(list, request) && !continues) continue;
    const key = readWords(list.fact.key, language);
    const asked = search.query.terms.filter(
      ({ light, words }) => !light && !words.some((word) => isAmong(word, key, language)),
    );
    const [item, other] = asked.length > 1 ? asked.filter(({ words }) => words[0] !== verb) : asked;
    const isInSource = (term: Term): boolean =>
      knowledge
        .sourcesOf(entity)
        .some((source) => matchOf(term, indexTermsOf(source, knowledge)) >= TERM_WEIGHTS.synonym);
    if (!item || other || item.aspect || isInSource(item)) continue;
    // "Does it use Express?" says by its verb which list is meant, though the word is of no known kind.
    const isKeyed = search.query.terms.some(
      (term) => term !== item && matchOf(term, knowledge.termsOf(list).titles[0] ?? new Set()) >= TERM_WEIGHTS.synonym,
    );
    if (!isKeyed && !continues && !(await belongsIn(item, list, request))) continue;
    const known = [...key, ...item.words, ...(continues ? search.earlier : [])];
    const isNo = allowsVerdict(
      request,
      (word) => word === verb || language.isLight(word.stem) || isAmong(word, known, language),
    );
    const text = factSentence(list.fact, entity.name, language, 'only');
    return {
      stance: isNo ? 'no' : 'stated',
      subjects: [entity],
      statements: [{ text, sources: [list], derived: true }],
    };
  }
  return undefined;
}
