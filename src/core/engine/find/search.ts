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

/** The candidates for one interpretation of a question. */
export interface Search {
  /** The question's own terms. */
  query: Query;
  /** What was searched for: the same, or for a follow-up the earlier topic too. */
  searched: Query;
  /** The words carried over from the previous question, if this is a follow-up. */
  earlier: Word[];
  /** The question as the reranker reads it. */
  text: string;
  /** Best first. */
  candidates: Candidate[];
  ranker: Ranker;
  /** The features of the follow-up classifier, where it was consulted. */
  followUpSignals?: Signals;
}

/** How many candidates go on to the reranker and the confidence. Each costs one run of the reranker. */
export const TOP_K = 8;

/** Searches the entity's sources without its name, which they need not repeat, and site-wide sources with the name. */
async function findFor(
  interpretation: Interpretation,
  earlier: Word[],
  { question }: FollowUp,
  retriever: Retriever,
  knowledge: Knowledge,
): Promise<{ query: Query; candidates: Candidate[] }> {
  const { entities, topic, origin } = interpretation;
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

/**
 * Whether a pronoun refers to an earlier turn. It does not after a subject in the same message: "my key is bent, can
 * you fix it?".
 */
function refersBack(words: Word[], { language, settings }: Knowledge): boolean {
  const verb = words.findIndex((word) => language.is('auxiliaries', word) || language.is('questionWords', word));
  const hasSubject = verb > 0 && keyWords(words.slice(0, verb), language).length > 0;
  const rest = outside(hasSubject ? words.slice(0, verb) : words, language.cues.existence.find(words));
  // On a site about a person, "she" is that person whatever was asked before.
  return rest.some((word) => language.is(settings.persona.subject ? 'thingPronouns' : 'pronouns', word));
}

/**
 * The previous question's keywords, less those that this one replaces: a new day replaces the old day, and "and on
 * Linux?" replaces "on Windows".
 */
function carriedWords({ earlier, isCued }: FollowUp, topic: Word[], language: Language): Word[] {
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
  interpretation: Interpretation,
  followUp: FollowUp,
  retriever: Retriever,
  knowledge: Knowledge,
): Promise<Search> {
  const { language } = knowledge;
  const { question, isCued } = followUp;
  const { query, candidates } = await findFor(interpretation, [], followUp, retriever, knowledge);
  const alone = {
    query,
    searched: query,
    earlier: [],
    text: writeWords(question.words),
    candidates,
    ranker: retriever.ranker,
  };
  // A question with a clear entity of its own, named or remembered, takes no words from the previous question.
  const pronoun = refersBack(question.words, knowledge);
  const hasSubject =
    interpretation.origin === 'named'
      ? !interpretation.loose || !(isCued || pronoun)
      : interpretation.origin === 'referred' && !isCued;
  const earlier = carriedWords(followUp, interpretation.topic, language);
  if (hasSubject || earlier.length === 0) return alone;

  const joined = await findFor(interpretation, earlier, followUp, retriever, knowledge);
  const own = query.terms.filter(({ light }) => !light);
  const top = joined.candidates[0];
  const followUpSignals = {
    cued: Number(isCued),
    pronoun: Number(pronoun),
    words: Math.log(1 + own.length),
    alone: candidates[0]?.score ?? 0,
    // How much of the new question the combined search's best hit covers. Low when the topic has changed.
    held: top ? coverage(query.terms, knowledge.termsOfUnit(top.unit).all) : 0,
  };
  if (own.length > 0 && weigh(WEIGHTS.followUp[retriever.ranker], followUpSignals) < 0)
    return { ...alone, followUpSignals };
  // Reciprocal rank fusion of the two searches. The combined search's best few are kept whatever their fused rank.
  const fused = fuse([joined.candidates.slice(0, 2 * TOP_K), candidates.slice(0, 2 * TOP_K)]);
  const proposed = unique([...joined.candidates.slice(0, TOP_K / 2), ...fused])
    .slice(0, TOP_K)
    .sort(byScore);
  // For "what about Linux?", prefer candidates that have "Linux", or the previous answer would win again.
  const hasNewWords = ({ unit }: Candidate): boolean => coverage(own, knowledge.termsOfUnit(unit).all) > 0;
  return {
    ...alone,
    searched: joined.query,
    earlier,
    text: `${alone.text} ${writeWords(earlier)}`,
    candidates: isCued && proposed.some(hasNewWords) ? proposed.filter(hasNewWords) : proposed,
    followUpSignals,
  };
}
