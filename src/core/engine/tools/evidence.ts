import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { Source } from '../../knowledge/sources.ts';
import { segmentsOf, withContext, type Unit } from '../../knowledge/units.ts';
import { readClaims, readClauses } from '../../language/clauses.ts';
import { outside, Phrases } from '../../language/phrases.ts';
import { unique } from '../../language/text/text.ts';
import { readWords, writeWords, type Word } from '../../language/words.ts';
import { MAX_RELATED, MAX_STATEMENTS, type Statement } from '../contract/contract.ts';
import { excerptIn, quoteExcerpt } from '../decide/excerpt.ts';
import type { Finding, ToolRequest } from '../decide/finding.ts';
import { nearSections, unsure } from '../decide/outcome.ts';
import { withStrength } from '../decide/present.ts';
import { isAmong, allowsVerdict } from '../decide/verdict.ts';
import { TERM_WEIGHTS, absentIn, makeQuery, matchOf, type Term } from '../find/query.ts';
import { lastAsked } from '../remember/memory.ts';
import { keyWords } from '../understand/question.ts';
import { hasThingPronoun } from '../understand/subject.ts';

/** The strongest so many units that have all the terms are read. */
const MAX_READ = 16;
/** A message with more keywords tells a story, and does not list skills. */
const MAX_THINGS = 6;

/** A sentence, a row or a fact that has every term. */
export interface Attestation {
  source: Source;
  segment: number;
  isDenied: boolean;
  /** In the visitor's own words, and not in related ones. */
  isExact: boolean;
}

export const sourcesOfFacet = (name: string, knowledge: Knowledge): Source[] =>
  knowledge.subjectsOf(knowledge.outline.facet(name)?.subjects).flatMap((subject) => knowledge.sourcesOf(subject));

/** In the order of the owner's strengths; else the skills, then jobs, then other pages, and old posts last. */
export function byStrength(sources: readonly Source[], knowledge: Knowledge): Source[] {
  const { settings, outline } = knowledge;
  const [skills, jobs] = ['skills', 'experience'].map((name) => sourcesOfFacet(name, knowledge));
  const rank = (source: Source): number =>
    settings.strengths.indexOf(source.strength ?? '') + 1 ||
    100 +
      [
        skills?.includes(source),
        jobs?.includes(source),
        outline.ownSources.has(source),
        !outline.posts.has(source),
        true,
      ].indexOf(true);
  return sources.toSorted((a, b) => rank(a) - rank(b));
}

/** Where the site mentions all the terms together, strongest first. */
export async function attestations(
  terms: readonly Term[],
  knowledge: Knowledge,
  among?: Source[],
): Promise<Attestation[]> {
  const { language, index, units } = knowledge;
  const formsOf = ({ forms }: Term): string[] =>
    [...forms].flatMap(([form, fit]) => (fit >= TERM_WEIGHTS.synonym ? form : []));
  await knowledge.contents.load({ postings: terms.flatMap(formsOf) });
  let numbers = among?.flatMap((source) => knowledge.unitsOf(source));
  for (const term of terms) {
    const holding: number[] = [];
    for (const form of formsOf(term)) index.visit(form, (number) => holding.push(number), numbers);
    numbers = unique(holding).sort((a, b) => a - b);
  }
  const holders = terms.length > 0 ? (numbers ?? []).map((number) => units[number] as Unit) : [];
  const sources = byStrength(unique(holders.map(({ source }) => source)), knowledge).slice(0, MAX_READ);
  await knowledge.load(sources);
  const gaps = knowledge.outline.sourcesAt(knowledge.outline.facet('gaps')?.sections ?? []);
  return sources.flatMap((source) => {
    const segments = segmentsOf(source, language);
    const holding = (fit: number): number =>
      knowledge.termsOf(source).body.findIndex((view) => terms.every((term) => matchOf(term, view) >= fit));
    const isExact = holding(1) >= 0;
    const segment = holding(isExact ? 1 : TERM_WEIGHTS.synonym);
    const said = withContext([segment], segments).map((number) => segments[number]?.text);
    // "What I have not used yet" denies all that stands under it.
    const heading = readClauses(readWords(source.title?.includes('?') ? '' : (source.title ?? ''), language), language);
    const isDenied =
      gaps.includes(source) ||
      heading.some(({ negated }) => negated) ||
      readClauses(readWords(source.fact ? source.text : said.join(' '), language), language)
        .flatMap((clause) => readClaims(clause, language))
        .some(({ stem, negated }) => negated && terms.some((term) => term.forms.has(stem)));
    return segment < 0 || source.role === 'boundary' ? [] : { source, segment, isDenied, isExact };
  });
}

/** Whether a fact lists exactly what was asked for, or the owner's list of skills does. */
function isListed({ source, segment, isDenied }: Attestation, asked: Word[], request: ToolRequest): boolean {
  const { knowledge } = request;
  const { language } = knowledge;
  const { text = '', list, row } = segmentsOf(source, language)[segment] ?? {};
  const isSkill = (!!list || !!row) && sourcesOfFacet('skills', knowledge).includes(source);
  const isPlanned = language.cues.unreal.test(readWords(`${source.title} ${text}`, language));
  const values =
    source.fact?.values ??
    (isSkill && !isPlanned
      ? text.split(/[,:;/·()]/).flatMap((part) => options(readWords(part, language), knowledge).map(writeWords))
      : []);
  return (
    !isDenied &&
    values.some((value) => {
      const own = keyWords(readWords(value, language), language);
      const isNamed = own.length > 0 && own.every((word) => isAmong(word, asked, language));
      return (
        isNamed && allowsVerdict(request, (word) => language.isLight(word.stem) || isAmong(word, own, language), asked)
      );
    })
  );
}

/** "A, B or C" as its three things. */
function options(words: Word[], { language }: Knowledge): Word[][] {
  const pieces: Word[][] = [[]];
  for (const word of words) {
    const isJoin = language.is('and', word) || language.is('or', word);
    if (isJoin || word.before.includes(',')) pieces.push([]);
    if (!isJoin) pieces.at(-1)?.push(word);
  }
  return pieces.filter((piece) => piece.some(({ stop }) => !stop));
}

/** Where the site mentions skills of the kind that the words name ("databases"), or of the kind that they are of. */
async function skillsOfKind(words: Word[], isNamed: boolean, knowledge: Knowledge): Promise<Attestation[]> {
  const { language, outline } = knowledge;
  const [, members = ''] =
    outline.card.skills?.find(([names, all]) =>
      isNamed
        ? new Phrases(names).test(words)
        : readWords(all, language).some(({ stem }) => words.some((word) => word.stem === stem)),
    ) ?? [];
  await knowledge.loadWords(members);
  const terms = makeQuery(readWords(members, language), [], knowledge).terms.filter(({ known }) => known);
  const found = await Promise.all(terms.map((term) => attestations([term], knowledge)));
  const best = found.flatMap((all) => strongestOf(all, knowledge).slice(0, 1)).filter(({ isDenied }) => !isDenied);
  return byStrength(unique(best.map(({ source }) => source)), knowledge).flatMap((source) =>
    best.filter((each) => each.source === source),
  );
}

/** The sentences, source by source. */
function quoteAll(found: Attestation[], knowledge: Knowledge): Statement[] {
  return unique(found.map(({ source }) => source))
    .slice(0, MAX_STATEMENTS)
    .map((source) => {
      const marked = unique(found.flatMap((each) => (each.source === source ? each.segment : [])));
      const shown = withContext(marked, segmentsOf(source, knowledge.language));
      const statement = quoteExcerpt(source, { shown, marked }, [], knowledge);
      return { ...statement, ...withStrength(source, statement.text, knowledge) };
    });
}

/** "The site does not mention X", with the nearest things that it does mention. */
async function notMentioned(absent: string[], isSkill: boolean, request: ToolRequest): Promise<Finding> {
  const { knowledge } = request;
  const nearest = await skillsOfKind(readWords(absent.join(' '), knowledge.language), false, knowledge);
  // A bare word, such as "references?", need not be a skill.
  const skills = isSkill || nearest.length > 0 ? sourcesOfFacet('skills', knowledge).slice(0, MAX_STATEMENTS) : [];
  await knowledge.load(skills);
  const { related: found = [] } = unsure(skills.length > 0 ? [] : nearSections(request), request);
  const all = [...quoteAll(nearest, knowledge), ...found, ...skills.map((source) => excerptIn(source, [], knowledge))];
  const related = all.filter(({ sources }, at) => all.findIndex((other) => other.sources[0] === sources[0]) === at);
  return { stance: 'unknown', subjects: [], statements: [], related: related.slice(0, MAX_RELATED), absent };
}

/** One sentence from each page. A denial counts only if nothing affirms, and an old post only if no other page does. */
function strongestOf(found: Attestation[], { outline }: Knowledge): Attestation[] {
  const pageOf = ({ source }: Attestation): unknown => source.entity ?? source.url?.split('#')[0] ?? source;
  const gradeOf = ({ source, isDenied, isExact }: Attestation): number =>
    4 * Number(!isExact) + 2 * Number(outline.posts.has(source)) + Number(isDenied);
  // A related word on a project's page is mostly chance.
  const credible = found.filter(
    ({ source, isExact }) => isExact || !source.url || !!source.entity || outline.ownSources.has(source),
  );
  const best = credible.filter((each) => gradeOf(each) === Math.min(...credible.map(gradeOf)));
  return best.filter((each) => best.find((other) => pageOf(other) === pageOf(each)) === each);
}

/** Answers "has she used Python?" with the sentences that say so, strongest first: a job before a course. */
export async function evidence(request: ToolRequest): Promise<Finding | undefined> {
  const { knowledge, question, interpretation, search, memory } = request;
  const { language, outline } = knowledge;
  const { subjects, origin, topic } = interpretation;
  if (knowledge.graded.length === 0 && !outline.card.isPerson) return undefined;
  const cues = language.cues.evidence.find(question.general);
  const asked = outside(question.words, [...question.framing, ...cues, ...language.cues.brief.find(question.words)]);
  const { terms } = makeQuery(asked, [], knowledge);
  const named = terms.filter(({ light }) => !light);
  // After "know", a general word is a name: "does he know go".
  const things = named.length === 0 && cues.length > 0 && question.polar ? terms.slice(-1) : named;

  const { absent } = lastAsked(memory) ?? {};
  const presses = terms.length === 0 || (hasThingPronoun(interpretation, language) && named.length <= 1);
  if (absent && presses && subjects.length === 0 && !question.facet) return notMentioned(absent, true, request);

  // With a subject named and something else asked of it, the question is about that subject alone.
  const asksOfSubject =
    keyWords(
      topic.filter((word) => asked.includes(word)),
      language,
    ).length > 0;
  const isOfSubject =
    origin === 'named' ? !interpretation.ambiguous && asksOfSubject : subjects.length > 0 && question.pointsBack;
  // On a person's site, "Python?" asks the same.
  const isBare =
    outline.card.isPerson &&
    origin === 'open' &&
    terms.length === 1 &&
    things.length === 1 &&
    !question.general.some(({ norm }) => norm === '@') &&
    !asked.some((word) => language.is('questionWords', word));
  const isAsked = cues.length > 0 || question.polar || (isBare && question.parts.length === 0);
  if (isOfSubject || !isAsked || things.some(({ aspect }) => aspect) || things.length > MAX_THINGS) return undefined;

  const among = outline.subjects.length === 0 ? knowledge.graded : undefined;
  const pieces = options(asked, knowledge)
    .map((piece) => things.filter(({ words }) => piece.includes(words[0] as Word)))
    .filter(({ length }) => length > 0);
  const found = await Promise.all(pieces.map((piece) => attestations(piece, knowledge, among)));
  const ofKind = things.length <= 2 && pieces.length === 1 ? await skillsOfKind(asked, true, knowledge) : [];
  // "Power BI" has the name of a kind in it, and is still absent.
  const kindWords = outline.card.skills?.flatMap(([names]) => new Phrases(names).find(asked)) ?? [];
  const isKindAlone = keyWords(outside(asked, kindWords), language).every(({ stem }) => knowledge.index.has(stem));
  const missing = ofKind.length > 0 && isKindAlone ? [] : absentIn(things, knowledge);
  const strongest = found.flatMap((all) => strongestOf(all, knowledge).slice(0, found.length > 1 ? 1 : among && 2));
  // What the site says in the visitor's own word comes after the best of its kind.
  strongest.unshift(...ofKind.filter(({ source }) => strongest.length === 0 || source === ofKind[0]?.source));
  const [first] = strongest;
  const isSkill =
    isBare ||
    (cues.length > 0 &&
      question.polar &&
      things.every(({ words }) => missing.some((run) => run.includes(writeWords(words)))));
  if (!first)
    return missing.length > 0 && isSkill && !question.facet
      ? notMentioned(missing, !isBare || !!absent || asked.some(({ name }) => name), request)
      : undefined;

  // With no word for having a skill, a sentence that has a part of the question is mostly chance, unless it corrects a premise.
  if (cues.length === 0 && missing.length > 0 && !language.cues.tag.test(question.words)) return undefined;

  const isYes =
    found.length === 1 &&
    found.flat().some((each) => isListed(each, asked, { ...request, search: { ...search, earlier: [] } }));
  const statements = quoteAll(strongest, knowledge);
  return {
    stance: isYes ? 'yes' : 'stated',
    subjects: first.source.entity ? [first.source.entity] : [],
    statements,
    absent: missing,
  };
}
