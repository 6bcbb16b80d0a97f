import { fill } from '../../language/text.ts';
import { writeWords } from '../../language/words.ts';
import { lastAsked } from '../remember/memory.ts';
import { matchOf, type Term } from '../retrieve/query.ts';
import { TUNING } from '../retrieve/tuning.ts';
import { asksInTheNegative } from '../understand/question.ts';
import { pointsAtThing } from '../understand/subject.ts';
import { factsOf, heldBy, valueOf, type FactSource } from './facts.ts';
import type { Finding, Request } from './finding.ts';

/** Besides the thing asked for, a question may have this many words that the entity's sources lack. */
const MOST_OTHER_WORDS = 1;

/** Whether the term is the kind of thing that the list holds. */
async function belongsIn(
  term: Term,
  list: FactSource,
  { knowledge, memory, question, retriever }: Request,
): Promise<boolean> {
  const { language } = knowledge;
  const held = heldBy(list, knowledge);
  const kinds = term.words.flatMap(({ stem }) => language.kinds(stem));
  if ([...held].some((stem) => [stem, ...language.kinds(stem)].some((kind) => kinds.includes(kind)))) return true;

  const siblings = knowledge.sources.filter(({ fact }) => fact?.key === list.fact.key);
  if (siblings.some((sibling) => matchOf(term, heldBy(sibling, knowledge)) === 1)) return true;
  if (language.cues.followUp.test(question.words) && lastAsked(memory)?.sources[0] === list.id) return true;
  return (await retriever.likeness(writeWords(term.words), list.fact.values)) >= TUNING.sameKind;
}

/** What a list that is declared complete leaves out is a no. From any other list it is just unknown. */
export async function closedList(request: Request): Promise<Finding | undefined> {
  const { knowledge, reading, question, query } = request;
  const [entity, other] = reading.entities;
  if (!question.polar || !entity || other || asksInTheNegative(reading.topic, knowledge.language)) return undefined;

  const sources = [...knowledge.sourcesOf(entity), ...(reading.origin === 'named' ? [] : knowledge.sourcesOf())];
  const isHeld = (term: Term): boolean =>
    sources.some((source) => matchOf(term, heldBy(source, knowledge)) >= TUNING.synonym);
  const asked = query.terms.filter(({ light, aspect, aside }) => !light && !aspect && !aside);
  const absent = asked.filter((term) => !isHeld(term));
  if (absent.length > MOST_OTHER_WORDS + 1) return undefined;

  const isAssumed = reading.origin === 'referred' && !pointsAtThing(reading, knowledge.language);
  for (const list of factsOf(entity, knowledge).filter(({ fact }) => fact.complete)) {
    // With nothing that points at the entity, the question may have moved on to the site, or to the person behind it.
    if (isAssumed && (list.strength || absent.some(({ words }) => words.some(({ stem }) => knowledge.index.has(stem)))))
      continue;
    const [key = new Set<string>()] = knowledge.termsOf(list).asked;
    // "Cars or vans?" is part yes, and "a warranty on vans?" is not about the list.
    const isKey = (term: Term): boolean =>
      matchOf(term, key) === 1 || (matchOf(term, key) >= TUNING.synonym && matchOf(term, heldBy(list, knowledge)) < 1);
    if (asked.some((term) => isHeld(term) && !isKey(term))) continue;
    // A slight word names the key only of its own object: "does it use Express?".
    const verb = query.terms[query.terms.indexOf(absent[0] as Term) - 1];
    const isObject = !!verb && isKey(verb) && (absent[0]?.words[0]?.start ?? 0) - (verb.words[0]?.end ?? 0) === 1;
    const namesKey = absent.length === 1 && (asked.length > 1 || isObject);
    const belongs = await Promise.all(absent.map((term) => belongsIn(term, list, request)));
    if (!namesKey && !belongs.includes(true)) continue;
    const values = { entity: entity.name, key: list.fact.key, value: valueOf(list) };
    const text = fill(knowledge.language.data.templates.notListed, values);
    return { stance: 'no', entities: [entity], statements: [{ text, sources: [list], derived: true, closed: true }] };
  }
  return undefined;
}
