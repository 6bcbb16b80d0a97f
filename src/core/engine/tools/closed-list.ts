import { readWords, writeWords } from '../../language/words.ts';
import { factSentence } from '../decide/fact-sentence.ts';
import type { Finding, ToolRequest } from '../decide/finding.ts';
import { isAmong, isOfSubject, isSettled } from '../decide/verdict.ts';
import { factsOf, heldBy, type FactSource } from '../find/facts.ts';
import { FIT, matchOf, type Term } from '../find/query.ts';
import { lastAsked } from '../remember/memory.ts';

/** From this cosine on, a word is of the kind that a list holds. */
const SAME_KIND = 0.5;

/** Whether the term is the kind of thing that the list holds. */
async function belongsIn(term: Term, list: FactSource, { knowledge, retriever }: ToolRequest): Promise<boolean> {
  const { language } = knowledge;
  const held = heldBy(list, knowledge);
  const kinds = term.words.flatMap(({ stem }) => language.kinds(stem));
  if ([...held].some((stem) => [stem, ...language.kinds(stem)].some((kind) => kinds.includes(kind)))) return true;

  const siblings = knowledge.sources.filter(({ fact }) => fact?.key === list.fact.key);
  if (siblings.some((sibling) => matchOf(term, heldBy(sibling, knowledge)) === 1)) return true;
  return (await retriever.likeness(writeWords(term.words), list.fact.values)) >= SAME_KIND;
}

/** What a list that is declared complete leaves out is a no. From any other list it is just unknown. */
export async function closedList(request: ToolRequest): Promise<Finding | undefined> {
  const { knowledge, reading, question, search, memory } = request;
  const { language } = knowledge;
  const [entity] = reading.entities;
  if (!question.polar || !entity) return undefined;

  // "Does it run on Linux?": the verb says how the thing would relate to the entity, and the list says that it does not.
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
    const isHeld = (term: Term): boolean =>
      knowledge.sourcesOf(entity).some((source) => matchOf(term, heldBy(source, knowledge)) >= FIT.synonym);
    if (!item || other || item.aspect || isHeld(item)) continue;
    // "Does it use Express?" says by its verb which list is meant, though the word is of no known kind.
    const isKeyed = search.query.terms.some(
      (term) => term !== item && matchOf(term, knowledge.termsOf(list).asked[0] ?? new Set()) >= FIT.synonym,
    );
    if (!isKeyed && !continues && !(await belongsIn(item, list, request))) continue;
    const known = [...key, ...item.words, ...(continues ? search.earlier : [])];
    const isNo = isSettled(
      request,
      (word) => word === verb || language.isLight(word.stem) || isAmong(word, known, language),
    );
    const text = factSentence(list.fact, entity.name, language, 'only');
    return {
      stance: isNo ? 'no' : 'stated',
      entities: [entity],
      statements: [{ text, sources: [list], derived: true }],
    };
  }
  return undefined;
}
