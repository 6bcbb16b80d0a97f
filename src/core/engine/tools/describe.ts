import type { Knowledge } from '../../knowledge/knowledge.ts';
import { isEntity, type Subject } from '../../knowledge/outline.ts';
import type { Source } from '../../knowledge/sources.ts';
import { segmentsOf } from '../../knowledge/units.ts';
import { outside } from '../../language/phrases.ts';
import { splitSentences } from '../../language/sentences.ts';
import { capitalise, fold, shorten, unique } from '../../language/text/text.ts';
import { readWords, type Word } from '../../language/words.ts';
import { MAX_LINES, MAX_STATEMENTS, quote, withRestCounted, type Statement } from '../contract/contract.ts';
import { ANSWER_SIZE, excerptAt, RELATED_SIZE, SECTION_SIZE } from '../decide/excerpt.ts';
import type { Finding, ToolRequest } from '../decide/finding.ts';
import { clarify, nearSections, unsure } from '../decide/outcome.ts';
import { factsOf, valueOf } from '../find/facts.ts';
import { lastAsked } from '../remember/memory.ts';
import { asksForAspect, keyWords } from '../understand/question.ts';

const MAX_FACTS = 3;
const LONGEST_LINE = 140;
export const OPENING_SIZE = { usual: 280, most: 560 };

/** An entity in a few lines: a passage or a page that describes it, if there is one, and its first facts. */
async function describeEntity(entity: Subject, knowledge: Knowledge, skip: string[]): Promise<Statement[]> {
  const { language, outline } = knowledge;
  const page = outline.subjects.find(({ name }) => fold(name) === fold(entity.name));
  const sources = [...knowledge.sourcesOf(entity), ...(page ? knowledge.sourcesOf(page).slice(0, 1) : [])];
  await knowledge.load(sources);
  const isNew = ({ id }: Source): boolean => !skip.includes(id);
  const passages = sources.filter((source) => !source.fact && isNew(source));
  const facts = factsOf(entity, knowledge).filter(isNew).slice(0, MAX_FACTS);
  // A passage under a question answers that question, and seldom describes.
  const descriptions = passages.filter(({ role, title }) => role === 'passage' && !title?.includes('?'));
  const defines = ({ text }: Source): boolean =>
    splitSentences(text, language).some((each) => each.startsWith(`${entity.name} `));
  const lead = descriptions.find(defines) ?? descriptions[0] ?? (facts.length === 0 ? passages[0] : facts.shift());
  const lines = facts.map((source) => ({
    ...quote(source, shorten(`${capitalise(source.fact.key)}: ${valueOf(source)}`, LONGEST_LINE)),
    item: true,
  }));
  return lead ? [lead.fact ? quote(lead) : excerptAt(lead, OPENING_SIZE, knowledge), ...lines] : [];
}

/** A line for each subject: its name, and its first sentence. */
export async function listLines(
  title: string,
  members: Subject[],
  knowledge: Knowledge,
  most = MAX_LINES,
): Promise<Statement[]> {
  const shown = members
    .slice(0, most)
    .map((member) => ({ ...member, sources: knowledge.sourcesOf(member).slice(0, 1) }));
  await knowledge.load(shown.flatMap(({ sources }) => sources));
  const sentences = shown.map(({ sources, members: own }) => {
    const segments = sources.flatMap((source) => segmentsOf(source, knowledge.language));
    const names = knowledge.subjectsOf(own).map(({ name }) => name);
    return segments.find(({ kind }) => kind === 'sentence')?.text ?? names.join(', ');
  });
  const lines = shown.map(({ name, sources }, at) => {
    // A sentence that several of them open with is the theme's.
    const [first = '', again] = sentences.filter((sentence) => sentence === sentences[at]);
    const text =
      again || !first ? name : fold(first).startsWith(fold(name)) ? first : `${name}: ${shorten(first, LONGEST_LINE)}`;
    return { text: shorten(text, 2 * LONGEST_LINE), sources, derived: true, item: true };
  });
  return [{ text: `${title}:`, sources: [], derived: true }, ...withRestCounted(lines, members.length, knowledge)];
}

/** What the site says of a subject: its opening or, if it is a list, its members. */
export async function describe(subject: Subject, knowledge: Knowledge, marked?: number): Promise<Statement[]> {
  if (isEntity(subject)) return describeEntity(subject, knowledge, []);
  const members = knowledge.subjectsOf(subject.members);
  const sources = knowledge.sourcesOf(subject).slice(0, members.length > 0 ? MAX_LINES : 1);
  await knowledge.load(sources);
  const whole = (source: Source): Statement => excerptAt(source, SECTION_SIZE, knowledge);
  const [first] = sources;
  if (members.length === 0) return sources.map((source) => excerptAt(source, ANSWER_SIZE, knowledge, marked));
  // The site's own list is better than one that code makes, if it leaves nothing out.
  if (first && members.every(({ name }) => fold(first.text).includes(fold(name)))) return [whole(first)];
  const isShort = !members[0]?.isItem && sources.reduce((sum, { text }) => sum + text.length, 0) <= RELATED_SIZE.most;
  return isShort ? sources.map(whole) : listLines(subject.name, members, knowledge);
}

/** A finding that describes one subject. Its members are what "the first one" then means. */
export async function described(subject: Subject, knowledge: Knowledge, marked?: number): Promise<Finding> {
  const shown = knowledge.subjectsOf(subject.members).slice(0, MAX_LINES);
  const cause = isEntity(subject) ? 'brief' : shown.length > 0 ? 'list' : 'get';
  return {
    stance: 'stated',
    subjects: [subject],
    statements: await describe(subject, knowledge, marked),
    shown,
    cause,
  };
}

/** "Tell me about A", "do you do A?". */
export async function brief({
  knowledge,
  question,
  interpretation,
  search,
}: ToolRequest): Promise<Finding | undefined> {
  const { language, names } = knowledge;
  const { topic, origin } = interpretation;
  const isNamed = origin === 'named' && search.earlier.length === 0;
  const [part] = origin === 'open' && search.earlier.length === 0 ? question.parts : [];
  const subjects = part ? [part.subject] : interpretation.subjects;
  const [subject, other] = subjects;
  if (!subject || interpretation.ambiguous) return undefined;
  const rest = outside(topic, language.cues.brief.find(topic)).filter((word) => !part?.words.includes(word));
  const type = subject.type && names.typeKey(subject.type);
  // A word such as "include" normally just asks whether a thing is offered, but here it may be the key of a fact.
  const isKey = ({ stem, stop }: Word): boolean =>
    !stop && factsOf(subject, knowledge).some(({ fact }) => readWords(fact.key, language)[0]?.stem === stem);
  const asksMore =
    keyWords(rest, language).some(({ stem }) => stem !== type) || asksForAspect(rest, language) || rest.some(isKey);
  // "The second one", or "what did she do at X", which leaves no word to search for.
  const isPicked =
    origin === 'referred' ? topic.length === 0 : isNamed && !isEntity(subject) && search.query.terms.length === 0;
  const isList = knowledge.subjectsOf(subject.members).some(({ isItem }) => isItem);
  const unlisted = isList ? outside(rest, language.cues.list.find(rest)) : rest;
  const onlyOffering =
    (isNamed || !!part) &&
    (isEntity(subject)
      ? !language.cues.person.test(rest)
      : !unlisted.some((word) => language.is('questionWords', word))) &&
    (isList || rest.every(({ stop, stem }) => stop || stem === type || language.isOffering(stem)));
  if (asksMore || !(onlyOffering || isPicked || language.cues.brief.test(question.words))) return undefined;

  const openings = async (): Promise<Statement[]> =>
    (await Promise.all(subjects.map((each) => describe(each, knowledge)))).flatMap((lines) => lines.slice(0, 1));
  const finding: Finding = other
    ? { stance: 'stated', subjects, statements: await openings() }
    : await described(subject, knowledge);
  return finding.statements.length > 0 ? finding : undefined;
}

/** "And before that?", "where was she before Acme?": the next older job. */
export async function earlierJob({
  knowledge,
  question,
  interpretation,
  memory,
}: ToolRequest): Promise<Finding | undefined> {
  const { language, outline } = knowledge;
  const cues = language.cues.before.find(question.words);
  const jobs = knowledge.subjectsOf(knowledge.subjectsOf(outline.facet('experience')?.subjects)[0]?.members);
  const [job] = [...interpretation.subjects, ...knowledge.subjectsOf(memory.active)].filter((each) =>
    jobs.includes(each),
  );
  const asked = outside(question.words, cues).filter(
    (word) => interpretation.topic.includes(word) && !question.facet?.words.includes(word),
  );
  if (!job || cues.length === 0 || keyWords(asked, language).length > 0) return undefined;
  const openings = jobs.flatMap((each) => knowledge.sourcesOf(each).slice(0, 1));
  await knowledge.load(openings);
  const years = openings.map(({ title, text }) => Number(/(19|20)\d\d/.exec(`${title} ${text}`)?.[0]));
  const yearOf = (each: Subject): number => years[jobs.indexOf(each)] ?? NaN;
  const [earlier] = jobs.filter((each) => yearOf(each) < yearOf(job)).sort((a, b) => yearOf(b) - yearOf(a));
  return earlier && described(earlier, knowledge);
}

/** "Tell me more", "show me an example", "that didn't work": the last topic, but not what has been shown of it. */
export async function goOn(request: ToolRequest): Promise<Finding | undefined> {
  const { knowledge, question, interpretation, memory, search } = request;
  const { language, outline } = knowledge;
  const cue = (['failed', 'example', 'more'] as const).find((name) => language.cues[name].test(question.words));
  if (!cue || keyWords(interpretation.topic, language).length > 0) return undefined;
  const seen = memory.turns.flatMap(({ sources }) => sources);
  const isNew = ({ id }: Source): boolean => !seen.includes(id);
  const near = nearSections(request).filter(({ source }) => isNew(source));
  if (cue === 'failed') return unsure(near, request);

  const { subjects } = interpretation;
  const [subject] = subjects;
  const stated = (statements: Statement[]): Finding => ({ stance: 'stated', subjects, statements });
  const rest = subject && isEntity(subject) ? await describeEntity(subject, knowledge, seen) : [];
  if (rest.length > 0) return stated(rest);
  if (subject?.members && subject.members.length > MAX_STATEMENTS)
    return { ...clarify(knowledge.subjectsOf(subject.members)), subjects };
  const own = (
    subject ? knowledge.sourcesOf(subject) : search.candidates.length > 0 ? [] : [...outline.ownSources]
  ).slice(0, MAX_LINES);
  await knowledge.load(own);
  const sources = unique([...own, ...search.candidates.map(({ source }) => source)]);
  const codeIn = (source: Source): number => segmentsOf(source, language).findIndex(({ kind }) => kind === 'code');
  const examples = cue === 'example' ? sources.filter((source) => codeIn(source) >= 0) : [];
  const example = examples.find(isNew) ?? examples[0];
  if (example) return stated([excerptAt(example, ANSWER_SIZE, knowledge, codeIn(example))]);

  const [lastId] = lastAsked(memory)?.sources ?? [];
  const last = sources.find(({ id }) => id === lastId);
  const wasCut = last && last.text.length > ANSWER_SIZE.usual && seen.indexOf(last.id) === seen.lastIndexOf(last.id);
  const next = wasCut ? last : (own.find(isNew) ?? near[0]?.source);
  return next ? stated([excerptAt(next, wasCut ? SECTION_SIZE : ANSWER_SIZE, knowledge)]) : last && unsure([], request);
}
