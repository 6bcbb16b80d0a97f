/** Answers from the site's card: what the site is, and where it says what every visitor asks. */
import { linksIn } from '../../knowledge/blocks.ts';
import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { Facet } from '../../knowledge/outline-format.ts';
import { isEntity } from '../../knowledge/outline.ts';
import { blocksOf, type Source } from '../../knowledge/sources.ts';
import { fold } from '../../language/text/text.ts';
import { writeWords, type Word } from '../../language/words.ts';
import { MAX_STATEMENTS, quote, type Statement } from '../contract/contract.ts';
import { ANSWER_SIZE, excerptAt, excerptIn } from '../decide/excerpt.ts';
import type { Finding, ToolRequest } from '../decide/finding.ts';
import { answerWith } from '../decide/outcome.ts';
import { matchOf, type Term } from '../find/query.ts';
import type { Candidate } from '../find/retriever.ts';
import { keyWords } from '../understand/question.ts';
import { isFirm } from '../understand/subject.ts';
import { describe, described, listLines } from './describe.ts';

/** The id under which the contact in the settings is cited. */
export const CONTACT_ID = 'card/contact-link';

const linkLine = (id: string, text: string, url?: string): Statement => ({
  ...quote({ id, role: 'passage', title: text, text, url }),
  item: true,
});

/** The links in a section, each as a source of its own: those that the question names, if it names any. */
function linkLines(source: Source, { question }: ToolRequest): Statement[] {
  const links = linksIn(blocksOf(source)).map((link, at) => ({ ...link, id: `${source.id}#link-${at}` }));
  const away = links.filter(({ href }) => /^https?:/.test(href));
  const named = away.filter(({ href, text }) =>
    question.facet?.words.some(({ norm, stop }) => !stop && fold(href + text).includes(norm)),
  );
  return (named.length > 0 ? named : away).map(({ id, href, text }) => linkLine(id, text, href));
}

/** A site that does not describe itself is described by its main pages. */
function mainPages(knowledge: Knowledge): Promise<Statement[]> {
  const { outline, settings } = knowledge;
  const inFolders = new Set(outline.subjects.flatMap(({ members = [] }) => members));
  const pages = outline.subjects.filter(({ id }) => !inFolders.has(id) && !id.startsWith('##'));
  return pages.length > 1 ? listLines(settings.name, pages, knowledge) : Promise.resolve([]);
}

async function answerFacet({ name, marked, ...facet }: Facet, request: ToolRequest): Promise<Finding | undefined> {
  const { knowledge } = request;
  const { settings, outline } = knowledge;
  const [subject, list] = knowledge.subjectsOf(facet.subjects);
  const description = outline.facet('description');
  if (!subject && name === 'offerings' && description) return answerFacet(description, request);
  const finding = subject && (await described(subject, knowledge, marked));
  let statements = finding?.statements ?? [];
  const [source] = statements[0]?.sources ?? [];
  if (name === 'links' && source) statements = linkLines(source, request);
  if (name === 'contact' && settings.contact && settings.contact.url !== source?.url)
    statements = [...statements, linkLine(CONTACT_ID, settings.contact.text, settings.contact.url)];
  if (list?.members)
    statements = [
      ...statements,
      ...(await listLines(list.name, knowledge.subjectsOf(list.members), knowledge, MAX_STATEMENTS)),
    ];
  // The owner is never "it".
  const isOwner = name === 'description' || name === 'brief';
  if (isOwner && !subject) statements = await mainPages(knowledge);
  const subjects = isOwner ? [] : (finding?.subjects ?? []);
  const cause = isOwner && subject ? 'profile' : (finding?.cause ?? 'list');
  return statements.length > 0 ? { stance: 'stated', shown: finding?.shown, subjects, statements, cause } : undefined;
}

/** "Where are you?", "her skills"; and of a page, "what is it built with?". The question must ask nothing else. */
export async function profile(request: ToolRequest): Promise<Finding | undefined> {
  const { knowledge, question, interpretation, search } = request;
  const { language, outline } = knowledge;
  const { subjects, topic, origin } = interpretation;
  const { facet } = question;
  if (!facet) return undefined;
  const isOther = (word: Word): boolean => !facet.words.some(({ start }) => start === word.start);
  // "Has he used GitHub?" asks for evidence, and not for his profile there.
  const isSkill = question.polar && language.cues.evidence.test(question.general.filter(isOther));
  if (isSkill || keyWords(topic.filter(isOther), language).length > 0) return undefined;

  const [subject] = subjects;
  const { pointsBack } = question;
  const isOfEntity = !!subject && search.candidates[0]?.source.entity === subject;
  if (!subject || !(origin === 'named' || pointsBack || isOfEntity))
    return pointsBack && search.earlier.length > 0 ? undefined : answerFacet(facet, request);
  if (isEntity(subject)) return undefined;

  const sections = subjects.flatMap((each) => {
    const own = knowledge.sourcesOf(each);
    const headed = outline.sourcesAt(facet.sections).find((source) => own.includes(source));
    return headed ?? (own.length === 1 && each.isItem && outline.card.isPerson ? own : []);
  });
  await knowledge.load(sections);
  const statements = sections.map((source) => excerptAt(source, ANSWER_SIZE, knowledge));
  return sections.length === subjects.length ? { stance: 'stated', subjects, statements, cause: 'get' } : undefined;
}

/** "Was X built during the internship?" may assume what is not so. It gets X's opening, and what is nearest in X. */
export async function premise(request: ToolRequest): Promise<Finding | undefined> {
  const { knowledge, question, interpretation, search } = request;
  const { language, outline, settings } = knowledge;
  const { subjects, origin } = interpretation;
  const [subject] = subjects;
  if (!subject || !outline.card.isPerson || !question.polar) return undefined;
  const isAssumed = language.cues.tag.test(question.words);
  const { terms } = search.query;
  const own = knowledge.sourcesOf(subject);
  const best = search.candidates.find(({ source }) => own.includes(source))?.source;
  // An entity's own source, if one matches, is for search to show, with any verdict.
  const isMeant = isEntity(subject)
    ? isFirm(interpretation, language) &&
      !search.candidates.some(({ source, signals }) => source.entity === subject && signals.cover > 0.5)
    : origin === 'named' || (isAssumed && question.pointsBack);
  const isAbsent = ({ known, light, aside, words }: Term): boolean =>
    !known && !light && !aside && !settings.strengths.includes(writeWords(words));
  if (!isMeant || (!isAssumed && terms.some(isAbsent))) return undefined;
  const [opening] = await describe(subject, knowledge);
  const nearest = best && !isEntity(subject) && best !== own[0] ? [excerptIn(best, terms, knowledge)] : [];
  return opening && { stance: 'stated', subjects, statements: [opening, ...nearest] };
}

/**
 * A question about a person often says more than it asks: "which uni is her masters from?". Where search is unsure, the
 * facet that it asks for is the answer, or the section of its job or project that has what it asks.
 */
export async function nearestFacet(finding: Finding, request: ToolRequest): Promise<Finding | undefined> {
  const { knowledge, question, interpretation, search } = request;
  const { facet } = question;
  const [subject] = interpretation.subjects;
  const hasLinks = facet?.name === 'contact' || facet?.name === 'links';
  const isFound = hasLinks && finding.subjects.some(({ id }) => facet.subjects.includes(id));
  const isUnsure = finding.stance === 'unknown' && finding.cause === 'search' && !finding.absent?.length;
  if (!isFound && !(isUnsure && (knowledge.outline.card.isPerson || facet?.name === 'contact'))) return undefined;
  // A word that the site lacks may be what is really asked, and a list answers no yes-or-no question.
  const asksElse = search.query.terms.some(
    ({ known, light, aside, words }) => !known && !light && !aside && !facet?.words.includes(words[0] as Word),
  );
  const isList = question.polar && !!knowledge.subjectsOf(facet?.subjects)[0]?.members;
  if (!subject)
    return facet && (hasLinks || facet.name === 'brief' || !(asksElse || isList))
      ? answerFacet(facet, request)
      : undefined;
  const own = interpretation.subjects.flatMap((each) => (isEntity(each) ? [] : knowledge.sourcesOf(each)));
  const terms = search.query.terms.filter(({ light, aspect }) => !light && !aspect);
  // A job has one short section, which is all that the site says of it.
  const isWhole = own.length === 1 && interpretation.origin === 'named' && !asksElse;
  const hasAnswer = ({ source, signals }: Candidate): boolean =>
    own.includes(source) &&
    (isWhole ||
      signals.value > 0 ||
      ((terms.length > 0 || !search.query.terms.some(({ aspect }) => aspect)) &&
        terms.every((term) => matchOf(term, knowledge.termsOf(source).all) > 0)));
  const best = [...(finding.search?.candidates ?? []), ...search.candidates].find(hasAnswer);
  return best && { ...finding, ...answerWith(best, request), related: [], cause: 'get' };
}
