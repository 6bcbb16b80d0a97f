/** Decides what a visitor may be shown of a model's reply. */
import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { Source } from '../../knowledge/sources.ts';
import { segmentsOf } from '../../knowledge/units.ts';
import { readClauses } from '../../language/clauses.ts';
import { forDrafts } from '../../language/draft-language.ts';
import type { Language } from '../../language/language.ts';
import prompts from '../../language/locales/en/prompts.ts';
import { splitSentences } from '../../language/sentences.ts';
import { unique } from '../../language/text/text.ts';
import { contentStems, readWords, type Word } from '../../language/words.ts';
import { cite } from '../decide/present.ts';
import type { AnswerPart, Reason } from '../types/answer.ts';
import type { Reranker } from '../types/runtime.ts';
import { keyWords } from '../understand/question.ts';
import { correct } from '../understand/spelling.ts';
import { Verifier, type Verification } from '../verify/verifier.ts';
import { explain, fault } from '../verify/violation.ts';
import type { Calls } from './call.ts';
import { stripFraming } from './framing.ts';
import { readAgain } from './second-reading.ts';
import type { Task } from './tasks.ts';

/** A model's verified words. */
export interface ShortAnswer {
  /** None if it retold steps or code: the section that it found is then quoted instead. */
  parts: AnswerPart[];
  /** The segments that support them, by the id of their source. */
  marked: Record<string, number[]>;
}

export interface Judgement {
  answer?: ShortAnswer;
  reasons: Reason[];
  /** The model says that the evidence holds no answer. */
  abstains?: boolean;
  /** What a rejected draft was drawn from. */
  sources?: Source[];
}

export interface JudgeContext extends Calls {
  knowledge: Knowledge;
  reranker?: Reranker;
}

/** In the reranker's log-odds: how far a short answer may score below its excerpt. */
const MAX_SCORE_DROP = 0.5;

/** Verifies a draft, less what a model puts around one. */
export function verify(draft: string, task: Task, knowledge: Knowledge): Verification {
  const { question, earlier, evidence, stance, shape } = task;
  const owners = evidence.flatMap(({ sources }) => sources.flatMap(({ entity }) => entity ?? []));
  const input = {
    question: `${earlier ?? ''}\n${question}`,
    evidence,
    stance,
    subjects: shape === 'comparison' ? unique(owners) : [],
  };
  return new Verifier(input, knowledge).check(
    stripFraming(draft, knowledge.language, stance === 'yes' || stance === 'no'),
  );
}

/** The phrases with which a text says that something is not stated. "If no size is specified" is not one. */
function ignoranceIn(text: string, language: Language): string[] {
  const { ignorance } = forDrafts(language).cues;
  const { conditional } = language.cues;
  return readClauses(readWords(text, language), language).flatMap(({ words }) =>
    ignorance
      .find(words)
      .filter(({ from }) => !conditional.test(words.slice(0, from)))
      .map(({ from, to }) => contentStems(words.slice(from, to)).join()),
  );
}

/** Whether a reply says that something is not stated, where the evidence does not say so itself. */
export function abstains(draft: string, evidence: string, language: Language): boolean {
  const inDraft = ignoranceIn(draft, language);
  const known = ignoranceIn(evidence, language);
  return inDraft.some((cue) => !known.includes(cue));
}

/** A sentence without its trailing clause, such as ", which makes it ideal for…". */
function withoutLastClause(sentence: string, language: Language): string {
  const isSpare = (word: Word): boolean =>
    (language.is('questionWords', word) || language.is('clauseBreaks', word)) &&
    !forDrafts(language).is('contrasting', word) &&
    !language.cues.conditional.test([word]);
  const opener = readWords(sentence, language).findLast((word) => word.before === ', ' && isSpare(word));
  return opener ? `${sentence.slice(0, opener.start - opener.before.length)}.` : sentence;
}

/** How many of the question's content words the text has. */
function countAsked(text: string, question: string, language: Language): number {
  const stems = contentStems(readWords(text, language));
  return contentStems(readWords(question, language)).filter((stem) => stems.includes(stem)).length;
}

function retellsSteps({ sentences }: Verification, { language }: Knowledge): boolean {
  const segments = unique(sentences.flatMap(({ units }) => units)).flatMap(
    ({ sources: [source], segment = -1 }) => (source && segmentsOf(source, language)[segment]) ?? [],
  );
  return segments.filter(({ kind, list }) => kind === 'code' || list === 'steps').length > 1;
}

function answerOf({ sentences, limits }: Verification): ShortAnswer {
  const partOf = (
    kind: AnswerPart['kind'],
    { text, sources }: Verification['sentences' | 'limits'][number],
  ): AnswerPart => ({
    text,
    kind,
    sources: sources.map(({ id }) => id),
  });
  const units = [...sentences.flatMap((sentence) => sentence.units), ...limits].filter(
    ({ segment }) => segment !== undefined,
  );
  const marked = unique(units.map(({ sources }) => sources[0]?.id ?? '')).map((id): [string, number[]] => {
    const segments = units.flatMap(({ sources, segment = 0 }) => (sources[0]?.id === id ? segment : []));
    return [id, unique(segments).sort((a, b) => a - b)];
  });
  return {
    parts: [...sentences.map((each) => partOf('generated', each)), ...limits.map((each) => partOf('quoted', each))],
    marked: Object.fromEntries(marked),
  };
}

/**
 * A model that cannot read often copies a true sentence that is beside the point. Its answer must rest on the marked
 * sentence or have a word of the question, and the reranker, if it works, must score it about as high as the excerpt.
 */
async function isRelevant(
  { parts, marked }: ShortAnswer,
  { question, evidence, shape }: Task,
  { knowledge, reranker }: JudgeContext,
): Promise<boolean> {
  const [{ sources: [source] = [], excerpt } = {}, other] = evidence;
  if (!source || !excerpt || other || shape !== 'answer') return true;
  const answer = parts.map(({ text }) => text).join(' ');
  const isMarked = excerpt.marked.some((number) => marked[source.id]?.includes(number));
  if (!isMarked && countAsked(answer, question, knowledge.language) === 0) return false;
  if (!reranker) return true;
  const { title, text: whole } = cite(source, knowledge, excerpt);
  const score = (text: string): Promise<number> => reranker.score(question, title ? `${title}. ${text}` : text);
  try {
    return (await score(answer)) >= (await score(whole)) - MAX_SCORE_DROP;
  } catch {
    return true;
  }
}

/** Every reason against showing a draft by this model, after the second reading if it needs one. */
export async function reasonsAgainst(verification: Verification, task: Task, context: JudgeContext): Promise<Reason[]> {
  const { reasons, doubts, liberties } = verification;
  if (!context.runtime.reads) return [...reasons, ...doubts, ...liberties];
  return reasons.length > 0 || doubts.length === 0
    ? reasons
    : readAgain(verification, task, context, context.knowledge);
}

/**
 * The versions of a draft that may be shown, best first. A second sentence is where a model most often makes something
 * up, so it is kept only if it adds no doubt.
 */
function versionsOf(draft: string, task: Task, knowledge: Knowledge): Verification[] {
  const { language } = knowledge;
  const [first = ''] = splitSentences(draft, language);
  const covered = (text: string): number => countAsked(text, task.question, language);
  // What is cut off may be the answer, if it alone has a word of the question.
  const texts = unique([draft, first, withoutLastClause(first, language)]).filter(
    (text) => covered(text) === covered(draft),
  );
  const [whole, ...shorter] = texts.map((text) => verify(text, task, knowledge)) as [Verification, ...Verification[]];
  const [start] = shorter;
  const isWorse =
    first !== draft && start?.reasons.length === 0 && JSON.stringify(start.doubts) !== JSON.stringify(whole.doubts);
  return isWorse ? shorter : [whole, ...shorter];
}

/** Shows the reply, or failing that its beginning. At most one version gets a second reading. */
export async function judge(reply: string, task: Task, context: JudgeContext): Promise<Judgement> {
  const { knowledge, runtime } = context;
  const { language } = knowledge;
  const read = task.evidence.flatMap(({ text, sources: [source], excerpt }) => [
    text,
    source && excerpt ? cite(source, knowledge, excerpt).text : '',
  ]);
  if (abstains(reply, read.join('\n'), language)) return { reasons: explain([fault('empty')]), abstains: true };
  if (!reply) return { reasons: explain([fault('cut')]) };
  const draft = stripFraming(reply, language, task.stance === 'yes' || task.stance === 'no');
  const versions = versionsOf(draft, task, knowledge);
  let first: Reason[] | undefined;
  for (const version of versions) {
    const reasons = await reasonsAgainst(version, task, context);
    if (reasons.some(({ code }) => code === 'veto')) return { reasons };
    const answer = reasons.length === 0 ? answerOf(version) : undefined;
    if (answer && retellsSteps(version, knowledge)) return { answer: { ...answer, parts: [] }, reasons };
    if (answer && (runtime.reads || (await isRelevant(answer, task, context)))) return { answer, reasons };
    first ??= answer ? explain([fault('question')]) : reasons;
  }
  return { reasons: first ?? [], sources: versions[0]?.sentences.flatMap(({ sources }) => sources) };
}

/** A boundary may only restate the question, after its fixed opening. */
export function checkBoundary(reply: string, question: string, knowledge: Knowledge): Reason[] {
  const { language } = knowledge;
  const { opening } = prompts.boundary;
  if (!reply.startsWith(`${opening} `)) return explain([fault('empty')]);
  const said = readWords(reply.slice(opening.length), language);
  const typed = readWords(question, language);
  const forms = typed.map((word) => [word.stem, correct(word, knowledge).stem]);
  const isAsked = (word: Word): boolean => forms.flat().includes(word.stem);
  const isClaim = (word: Word): boolean =>
    language.is('negators', word) ||
    forDrafts(language).is('contrasting', word) ||
    keyWords([word], language).length > 0;
  // The model speaks for the site, so the visitor's "my" must have become "your".
  const added = said.filter((word) => (isClaim(word) && !isAsked(word)) || language.is('firstSingular', word));
  const stems = said.map(({ stem }) => stem);
  const dropped = keyWords(typed, language).filter(
    (word) => !forms[typed.indexOf(word)]?.some((stem) => stems.includes(stem)),
  );
  const isPlain = /^[^;:<>]+\.$/.test(reply) && keyWords(said, language).length > 0;
  return explain(
    [fault('unsupported', added), fault('incomplete', dropped)]
      .filter(({ words }) => words.length > 0)
      .concat(isPlain ? [] : fault('markup')),
  );
}
