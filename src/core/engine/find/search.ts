import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { Language } from '../../language/language.ts';
import { outside } from '../../language/phrases.ts';
import { readDays } from '../../language/schedule.ts';
import { unique } from '../../language/text/text.ts';
import { writeWords, type Word } from '../../language/words.ts';
import type { FollowUp } from '../understand/follow-up.ts';
import { keyWords } from '../understand/question.ts';
import type { Interpretation } from '../understand/subject.ts';
import { coverage, makeQuery, type Query } from './query.ts';
import { byScore, fuse, type Candidate, type Retriever } from './retriever.ts';
import { weigh, WEIGHTS, type Ranker, type Signals } from './weights.ts';

/** The candidates for one reading of a question. */
export interface Search {
  /** The question's own terms. */
  query: Query;
  /** What was searched for: the same, or for a follow-up the earlier topic too. */
  searched: Query;
  /** The earlier words that the search took over. */
  earlier: Word[];
  /** The question as the reranker reads it. */
  text: string;
  /** Best first. */
  candidates: Candidate[];
  ranker: Ranker;
  /** What decided whether it follows on from the question before, if there was one. */
  followUpSignals?: Signals;
}

/** As many as the reranker reads. */
export const PROPOSED = 8;

/** An entity's own sources leave its name out, and the site's are about it only if they have it. */
async function findFor(
  reading: Interpretation,
  earlier: Word[],
  { question }: FollowUp,
  retriever: Retriever,
  knowledge: Knowledge,
): Promise<{ query: Query; candidates: Candidate[] }> {
  const { entities, topic, origin } = reading;
  const query = makeQuery([...earlier, ...topic], entities, knowledge);
  if (entities.length === 0) return { query, candidates: await retriever.find(query) };
  const owners = unique([...entities, ...knowledge.entitiesOf([knowledge.settings.persona.subject ?? ''])]);
  const withName = origin === 'named' && knowledge.sourcesOf().length > 0;
  const siteQuery = withName
    ? makeQuery([...earlier, ...outside(question.words, question.framing)], [], knowledge)
    : query;
  const candidates = [...(await retriever.find(query, owners)), ...(await retriever.find(siteQuery, [undefined]))];
  return { query, candidates: candidates.sort(byScore) };
}

/** A pronoun stands for something said before, unless the message opens with a subject of its own: "my key is bent, can you fix it?". */
function pointsBack(words: Word[], { language, settings }: Knowledge): boolean {
  const verb = words.findIndex((word) => language.is('auxiliaries', word) || language.is('questionWords', word));
  const hasSubject = verb > 0 && keyWords(words.slice(0, verb), language).length > 0;
  const rest = outside(hasSubject ? words.slice(0, verb) : words, language.cues.existence.find(words));
  // On a site about a person, "she" is that person whatever was asked before.
  return rest.some((word) => language.is(settings.persona.subject ? 'thingPronouns' : 'pronouns', word));
}

/**
 * The last question's key words, without those that this one replaces: a day by a new day, and what followed "on" by
 * "and on Linux?". Anything else adds to what was asked.
 */
function keptWords({ earlier, isCued }: FollowUp, topic: Word[], language: Language): Word[] {
  const days = readDays(topic, language).length > 0 ? readDays(earlier, language) : [];
  const [lead] = topic;
  const from = isCued && lead?.stop ? earlier.findLastIndex(({ norm }) => norm === lead.norm) : -1;
  const to = earlier.findIndex((word, at) => at > from + 1 && word.stop && !earlier[at - 1]?.stop);
  const phrase = from > 0 ? [{ from, to: to < 0 ? earlier.length : to }] : [];
  return keyWords(outside(earlier, [...days, ...phrase]), language).filter(
    ({ stem }) => !topic.some((word) => word.stem === stem),
  );
}

/** Searches for the question alone and, if it may follow on from the last one, for the two together. */
export async function search(
  reading: Interpretation,
  followUp: FollowUp,
  retriever: Retriever,
  knowledge: Knowledge,
): Promise<Search> {
  const { language } = knowledge;
  const { question, isCued } = followUp;
  const { query, candidates } = await findFor(reading, [], followUp, retriever, knowledge);
  const alone = {
    query,
    searched: query,
    earlier: [],
    text: writeWords(question.words),
    candidates,
    ranker: retriever.ranker,
  };
  // Where the talk is of an entity, that entity is what carries over.
  const pronoun = pointsBack(question.words, knowledge);
  const hasSubject =
    reading.origin === 'named' ? !reading.loose || !(isCued || pronoun) : reading.origin === 'referred' && !isCued;
  const earlier = keptWords(followUp, reading.topic, language);
  if (hasSubject || earlier.length === 0) return alone;

  const joined = await findFor(reading, earlier, followUp, retriever, knowledge);
  const own = query.terms.filter(({ light }) => !light);
  const top = joined.candidates[0];
  const followUpSignals = {
    cued: Number(isCued),
    pronoun: Number(pronoun),
    words: Math.log(1 + own.length),
    alone: candidates[0]?.score ?? 0,
    // Searched together with a new topic, the old one finds what has none of the new words.
    held: top ? coverage(query.terms, knowledge.termsOfUnit(top.unit).all) : 0,
  };
  if (own.length > 0 && weigh(WEIGHTS.followUp[retriever.ranker], followUpSignals) < 0)
    return { ...alone, followUpSignals };
  const fused = fuse([joined.candidates.slice(0, 2 * PROPOSED), candidates.slice(0, 2 * PROPOSED)]);
  const proposed = unique([...joined.candidates.slice(0, PROPOSED / 2), ...fused])
    .slice(0, PROPOSED)
    .sort(byScore);
  // The new words are the whole point of "what about Linux?", so the last answer cannot do again without them.
  const holdsOwn = ({ unit }: Candidate): boolean => coverage(own, knowledge.termsOfUnit(unit).all) > 0;
  return {
    ...alone,
    searched: joined.query,
    earlier,
    text: `${alone.text} ${writeWords(earlier)}`,
    candidates: isCued && proposed.some(holdsOwn) ? proposed.filter(holdsOwn) : proposed,
    followUpSignals,
  };
}
