import type { Knowledge } from '../../knowledge/knowledge.ts';
import { isEntity, type Subject } from '../../knowledge/outline.ts';
import type { Source } from '../../knowledge/sources.ts';
import { outside } from '../../language/phrases.ts';
import { unique } from '../../language/text/text.ts';
import { readWords, writeWords, type Word } from '../../language/words.ts';
import { MAX_LINES } from '../contract/contract.ts';
import type { Memory } from '../remember/memory.ts';
import type { FollowUp } from '../understand/follow-up.ts';
import { isFirm, type Interpretation } from '../understand/subject.ts';
import { readExtreme } from './facts.ts';
import { coverage, makeQuery, type Query } from './query.ts';
import { byScore, fuse, type Candidate, type Retriever } from './retriever.ts';
import type { Focus } from './signals.ts';
import { withIdentifiers, withoutTwins } from './twins.ts';
import { weigh, WEIGHTS, type Ranker, type Signals } from './weights.ts';

export interface Search {
  /** The question's own terms, without its subjects' names. */
  query: Query;
  /** What was searched for: the same, or for a follow-up the earlier topic too. */
  searched: Query;
  /** The words carried over from the previous question, if this is a follow-up. */
  earlier: Word[];
  /** It has a pronoun or a cue, or no words of its own, so it cannot be understood without them. */
  needsEarlier?: boolean;
  /** The question as the reranker reads it. */
  text: string;
  /** Best first. */
  candidates: Candidate[];
  ranker: Ranker;
  /** The features of the follow-up classifier, where it was consulted. */
  followUpSignals?: Signals;
}

export interface SearchRequest {
  knowledge: Knowledge;
  retriever: Retriever;
  memory: Memory;
  question: FollowUp;
  interpretation: Interpretation;
}

/** How many candidates go on to the reranker and the confidence. Each costs one run of the reranker. */
export const TOP_K = 8;
/** Where an entity is only a guess, another's source must cover this much more of the question to be preferred. */
const COVER_MARGIN = 0.3;
/** A source outside the subject answers only with this much coverage, and if at most so many entities match as well. */
const MIN_COVER = 0.4;
const MAX_MATCHING_ENTITIES = 3;

const coverOf = (candidate?: Candidate): number => candidate?.signals.cover ?? 0;

function focusOf({ question, interpretation, memory, knowledge }: SearchRequest, isFollowUp: boolean): Focus {
  const sourcesIn = (subjects: Subject[]): Set<Source> =>
    new Set(subjects.flatMap((subject) => (isEntity(subject) ? [] : knowledge.sourcesOf(subject))));
  const { subjects, origin } = interpretation;
  const isPersonal = knowledge.outline.card.isPerson && origin === 'open' && !isFollowUp;
  const active = origin === 'referred' ? subjects : knowledge.subjectsOf(memory.active);
  return {
    named: sourcesIn(question.parts.map(({ subject }) => subject)),
    facet: sourcesIn(origin === 'open' && !question.pointsBack ? knowledge.subjectsOf(question.facet?.subjects) : []),
    topic: sourcesIn(isFollowUp ? active : []),
    isPersonal,
  };
}

/** An entity's sources are searched without its name, which they need not repeat, and all others with it. */
async function find(earlier: Word[], request: SearchRequest): Promise<Candidate[]> {
  const { knowledge, retriever, question, interpretation } = request;
  const { subjects, topic, origin } = interpretation;
  const focus = focusOf(request, earlier.length > 0);
  const whole = makeQuery(
    [...earlier, ...(origin === 'named' ? outside(question.words, question.framing) : topic)],
    [],
    knowledge,
  );
  const entities = subjects.filter(isEntity);
  if (entities.length === 0) return retriever.find(whole, focus);

  const query = makeQuery([...earlier, ...topic], entities, knowledge);
  const owners = unique([...entities, ...knowledge.subjectsOf([knowledge.settings.persona.subject ?? ''])]);
  const siteWide = await retriever.find(origin === 'named' ? whole : query, focus, knowledge.sourcesOf());
  // Words that several names share, such as a table's heading, may be the name of a section that has them all.
  if (interpretation.ambiguous && interpretation.loose && coverOf(siteWide[0]) > 1 - COVER_MARGIN) return siteWide;
  const own = await retriever.find(
    query,
    focus,
    owners.flatMap((owner) => knowledge.sourcesOf(owner)),
  );
  const near = [...own, ...siteWide].sort(byScore);
  const toBeat = Math.max(MIN_COVER, coverOf(near[0]) + COVER_MARGIN);
  if (isFirm(interpretation, knowledge.language) || toBeat > 1 || query.terms.every(({ light }) => light)) return near;

  // One hotel's wifi is no answer for another's. Nor is any entity's, if many have a source on it.
  const all = await retriever.find(whole, focus);
  const { entity, strength } = all[0]?.source ?? {};
  const matching = all.filter((each) => coverOf(each) >= coverOf(all[0]) / 2).map(({ source }) => source.entity);
  const isSibling = (origin === 'page' || question.pointsBack) && entities.some(({ type }) => type === entity?.type);
  const kin = entity?.type ? knowledge.names.ofType(knowledge.names.typeKey(entity.type)) : [];
  const isOneOfMany = kin.length > MAX_LINES && origin !== 'named' && !knowledge.language.cues.list.test(topic);
  const isSafe = !!strength || (!isSibling && !isOneOfMany && unique(matching).length <= MAX_MATCHING_ENTITIES);
  return isSafe && coverOf(all[0]) >= toBeat ? all : near;
}

/** A follow-up as one question: "does it expire" after "sick leave" is "does sick leave expire". */
function rewritten({ words, pointsBack }: FollowUp, earlier: Word[], { language }: Knowledge): string {
  const pronoun = words.findLast((word) => pointsBack && language.is('thingPronouns', word));
  const topic = writeWords(earlier);
  return pronoun
    ? writeWords(words.map((word) => (word === pronoun ? { ...word, text: topic } : word)))
    : `${writeWords(words)} ${topic}`;
}

/** Searches for the question alone or, if it follows on from the last one, for the two together. */
export async function search(request: SearchRequest): Promise<Search> {
  const { knowledge, retriever, question, interpretation, memory } = request;
  const { language, outline } = knowledge;
  const { subjects, origin, topic, loose } = interpretation;
  const { isCued, pointsBack } = question;
  const query = makeQuery(topic, subjects.filter(isEntity), knowledge);
  const own = query.terms.filter(({ light }) => !light);
  // After "no, I meant…", the previous answer's sources are left out.
  const rejected = language.cues.correction.test(question.words) ? (memory.turns.at(-1)?.sources ?? []) : [];
  const page =
    origin === 'named' || question.parts.some(({ subject }) => !subject.id.startsWith('##'))
      ? []
      : knowledge.subjectsOf(memory.active).flatMap((subject) => outline.pageOf(subject));
  const findWith = async (earlier: Word[]): Promise<Candidate[]> =>
    withIdentifiers(withoutTwins(await find(earlier, request), topic, page, knowledge), knowledge).filter(
      ({ source }) => !rejected.includes(source.id),
    );
  const text = writeWords(question.words);
  const alone = { query, searched: query, earlier: [], text, candidates: await findWith([]), ranker: retriever.ranker };

  // A question with a clear subject of its own, named or remembered, takes no words from the previous question.
  const isPart = subjects.some((subject) => !isEntity(subject));
  const hasSubject =
    origin === 'named' ? !((loose ?? isPart) && (isCued || pointsBack)) : origin === 'referred' && !isCued && !isPart;
  // Elsewhere "it" may be the site's product, but on a person's site it is always the last topic.
  const isSure = isPart && origin === 'referred' && (outline.card.isPerson || subjects[0]?.id !== memory.active[0]);
  const nameOf = ({ name, aliases = [] }: Subject): string =>
    aliases
      .toSorted((a, b) => a.length - b.length)
      .find((alias) => !aliases.some((other) => other !== name && other.startsWith(`${alias} `))) ?? name;
  const items =
    outline.card.isPerson && !isCued ? knowledge.subjectsOf(memory.active).filter(({ isItem }) => isItem) : [];
  const named = isSure ? subjects : question.earlier.length > 0 ? items : [];
  const earlier = named.length > 0 ? readWords(named.map(nameOf).join(' '), language) : question.earlier;
  if (hasSubject || earlier.length === 0) return alone;

  // Of "it", another item's section says nothing unless it names it.
  const isOfAnother = ({ source, signals, unit }: Candidate): boolean =>
    origin === 'referred' &&
    isPart &&
    subjects.every(({ isItem }) => isItem) &&
    !signals.topic &&
    !!outline.subjectOf(source)?.isItem &&
    !earlier.some(({ stem }) => knowledge.termsOfUnit(unit).all.has(stem));
  const joined = (await findWith(earlier)).filter((candidate) => !isOfAnother(candidate));
  const followUpSignals = {
    cued: Number(isCued),
    pronoun: Number(pointsBack),
    words: Math.log(1 + own.length),
    alone: alone.candidates[0]?.score ?? 0,
    // How much of the new question the combined search's best hit covers. Low when the topic has changed.
    held: joined[0] ? coverage(query.terms, knowledge.termsOfUnit(joined[0].unit).all) : 0,
  };
  const isOfOwner =
    outline.card.isPerson &&
    (language.cues.evidence.test(question.general) ||
      (question.general.some(({ norm }) => norm === '@') && items.length === 0));
  // If the best hit owes nothing to the earlier words, they could only make it look less sure.
  const [best] = joined;
  const isUnrelated =
    !!best &&
    own.length > 0 &&
    !best.signals.topic &&
    !best.source.entity &&
    coverage(makeQuery(earlier, [], knowledge).terms, knowledge.termsOfUnit(best.unit).all) === 0;
  const isOwnQuestion = (isUnrelated || !!question.facet || origin === 'named' || isOfOwner) && !pointsBack && !isCued;
  if (!isSure && (isOwnQuestion || (own.length > 0 && weigh(WEIGHTS.followUp[retriever.ranker], followUpSignals) < 0)))
    return { ...alone, followUpSignals };
  // Reciprocal rank fusion of the two searches. The combined search's best few are kept whatever their fused rank.
  const fused = fuse([joined.slice(0, 2 * TOP_K), alone.candidates.slice(0, 2 * TOP_K)]);
  const proposed = unique([...joined.slice(0, TOP_K / 2), ...fused])
    .slice(0, TOP_K)
    .sort(byScore);
  // For "what about Linux?", prefer candidates that have "Linux", or the previous answer would win again.
  const hasNewWords = ({ unit }: Candidate): boolean => coverage(own, knowledge.termsOfUnit(unit).all) > 0;
  return {
    ...alone,
    searched: makeQuery([...earlier, ...topic], subjects.filter(isEntity), knowledge),
    earlier,
    needsEarlier: pointsBack || isCued || own.length === 0,
    text: rewritten(question, earlier, knowledge),
    candidates: isCued && proposed.some(hasNewWords) ? proposed.filter(hasNewWords) : proposed,
    followUpSignals,
  };
}

/** A subject that was only a guess is dropped if the search found the answer elsewhere. */
export function settle(
  { interpretation, question, knowledge }: SearchRequest,
  found: Search,
): { interpretation: Interpretation; search: Search } {
  const { subjects, origin } = interpretation;
  const [top] = found.candidates;
  const { entity } = top?.source ?? {};
  const isOthers = entity
    ? !subjects.includes(entity) && entity.id !== knowledge.settings.persona.subject
    : origin !== 'page';
  const isMisread = subjects.every(isEntity)
    ? !isFirm(interpretation, knowledge.language) &&
      !(origin === 'referred' && readExtreme(question.topic, knowledge)) &&
      isOthers &&
      coverOf(top) >= MIN_COVER &&
      found.query.terms.some(({ light }) => !light)
    : origin === 'referred' && found.earlier.length === 0 && !!found.followUpSignals;
  if (subjects.length === 0 || !isMisread) return { interpretation, search: found };
  const topic = outside(question.words, question.framing);
  const query = makeQuery(topic, [], knowledge);
  return {
    interpretation: { subjects: [], origin: 'open', ambiguous: false, topic },
    search: { ...found, query, searched: found.earlier.length > 0 ? found.searched : query },
  };
}
