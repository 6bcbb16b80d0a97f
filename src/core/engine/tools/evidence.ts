import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { Source } from '../../knowledge/sources.ts';
import { segmentsOf, withContext, type Unit } from '../../knowledge/units.ts';
import { readClaims, readClauses } from '../../language/clauses.ts';
import { outside } from '../../language/phrases.ts';
import { unique } from '../../language/text/text.ts';
import { readWords, writeWords, type Word } from '../../language/words.ts';
import { MAX_STATEMENTS } from '../contract/statement.ts';
import { excerptIn, quoteExcerpt } from '../decide/excerpt.ts';
import type { Finding, ToolRequest } from '../decide/finding.ts';
import { nearSections, unsure } from '../decide/outcome.ts';
import { withStrength } from '../decide/strength.ts';
import { isAmong, allowsVerdict } from '../decide/verdict.ts';
import { TERM_WEIGHTS, makeQuery, matchOf, type Term } from '../find/query.ts';
import { lastAsked } from '../remember/memory.ts';
import { keyWords } from '../understand/question.ts';
import { hasThingPronoun } from '../understand/subject.ts';

/** The strongest so many units that have all the terms are read. */
const MAX_READ = 16;

/** A sentence, a row or a fact that has every term. */
export interface Attestation {
  source: Source;
  segment: number;
  isDenied: boolean;
}

const sourcesOfFacet = (name: string, knowledge: Knowledge): Source[] =>
  knowledge.subjectsOf(knowledge.outline.facet(name)?.subjects).flatMap((subject) => knowledge.sourcesOf(subject));

/** In the order of the owner's strengths; else the skills, then jobs, then other pages, and old posts last. */
export function byStrength(sources: readonly Source[], knowledge: Knowledge): Source[] {
  const { settings, outline } = knowledge;
  const [skills, jobs] = ['skills', 'experience'].map((name) => sourcesOfFacet(name, knowledge));
  const rank = (source: Source): number =>
    settings.strengths.indexOf(source.strength ?? '') + 1 ||
    100 + [skills?.includes(source), jobs?.includes(source), !outline.posts.has(source), true].indexOf(true);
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
  return sources.flatMap((source) => {
    const segments = segmentsOf(source, language);
    const segment = knowledge
      .termsOf(source)
      .body.findIndex((view) => terms.every((term) => matchOf(term, view) >= TERM_WEIGHTS.synonym));
    const said = withContext([segment], segments).map((number) => segments[number]?.text);
    // "What I have not used yet" denies all that stands under it.
    const heading = readClauses(readWords(source.title?.includes('?') ? '' : (source.title ?? ''), language), language);
    const isDenied =
      heading.some(({ negated }) => negated) ||
      readClauses(readWords(source.fact ? source.text : said.join(' '), language), language)
        .flatMap((clause) => readClaims(clause, language))
        .some(({ stem, negated }) => negated && terms.some((term) => term.forms.has(stem)));
    return segment < 0 || source.role === 'boundary' ? [] : { source, segment, isDenied };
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
export function options(words: Word[], { language }: Knowledge): Word[][] {
  const pieces: Word[][] = [[]];
  for (const word of words) {
    const isJoin = language.is('and', word) || language.is('or', word);
    if (isJoin || word.before.includes(',')) pieces.push([]);
    if (!isJoin) pieces.at(-1)?.push(word);
  }
  return pieces.filter((piece) => piece.some(({ stop }) => !stop));
}

/** "The site does not mention X", with the nearest things that it does: those that search found, or the skills. */
async function notMentioned(absent: string[], request: ToolRequest): Promise<Finding> {
  const { knowledge } = request;
  const skills = sourcesOfFacet('skills', knowledge).slice(0, MAX_STATEMENTS);
  await knowledge.load(skills);
  const { related = [] } = unsure(
    nearSections(request).filter(({ signals }) => signals.cosine),
    request,
  );
  const others = skills.filter((source) => !related.some(({ sources }) => sources.includes(source)));
  const nearest = [
    ...related.slice(0, MAX_STATEMENTS - Math.sign(others.length)),
    ...others.map((source) => excerptIn(source, [], knowledge)),
  ].slice(0, MAX_STATEMENTS);
  return { stance: 'unknown', subjects: [], statements: [], related: nearest, absent };
}

/** Answers "has she used Python?" with the sentences that say so, strongest first: a job before a course. */
export async function evidence(request: ToolRequest): Promise<Finding | undefined> {
  const { knowledge, question, interpretation, search, memory } = request;
  const { language, outline } = knowledge;
  if (knowledge.graded.length === 0 && !outline.card.isPerson) return undefined;
  const cues = language.cues.evidence.find(question.general);
  const asked = outside(question.words, [...question.framing, ...cues]);
  const { terms } = makeQuery(asked, [], knowledge);
  const things = terms.filter(({ light }) => !light);

  // A visitor who presses is told the same.
  const { absent } = lastAsked(memory) ?? {};
  if (
    absent &&
    interpretation.subjects.length === 0 &&
    !question.facet &&
    (terms.length === 0 || (hasThingPronoun(interpretation, language) && things.length <= 1))
  )
    return notMentioned(absent, request);

  // With a subject named and something else asked of it, the question is about that subject alone.
  const asksOfSubject =
    keyWords(
      interpretation.topic.filter((word) => asked.includes(word)),
      language,
    ).length > 0;
  const isOfSubject =
    interpretation.origin === 'named'
      ? !interpretation.ambiguous && asksOfSubject
      : interpretation.subjects.length > 0 && question.pointsBack;
  const isBare =
    outline.card.isPerson &&
    interpretation.origin === 'open' &&
    question.parts.length === 0 &&
    things.length === 1 &&
    !asked.some((word) => language.is('questionWords', word));
  if (isOfSubject || !(cues.length > 0 || question.polar || isBare) || things.some(({ aspect }) => aspect))
    return undefined;

  const among = outline.subjects.length === 0 ? knowledge.graded : undefined;
  const pieces = options(asked, knowledge)
    .map((piece) => {
      const own = terms.filter(({ words: [word] }) => word && piece.includes(word));
      // A general word is a name after "know": "does he know go".
      return things.length > 0 || cues.length === 0
        ? own.filter(({ light }) => !light)
        : own.slice(-1).filter(() => question.polar);
    })
    .filter(({ length }) => length > 0);
  const found = await Promise.all(pieces.map((piece) => attestations(piece, knowledge, among)));
  const missing = pieces
    .flat()
    .filter(({ known, words }) => !known && !knowledge.names.has(words[0]?.stem ?? ''))
    .map(({ words }) => writeWords(words));
  const strongest = found.flatMap((all) => {
    const affirmed = all.filter(({ isDenied }) => !isDenied);
    const pageOf = ({ source }: Attestation): unknown => source.entity ?? source.url?.split('#')[0] ?? source;
    const chosen = affirmed.length > 0 ? affirmed : all.slice(0, 1);
    return chosen
      .filter((each) => chosen.find((other) => pageOf(other) === pageOf(each)) === each)
      .slice(0, found.length > 1 ? 1 : among ? 2 : MAX_STATEMENTS);
  });
  if (strongest.length === 0)
    return missing.length > 0 &&
      (isBare || (cues.length > 0 && question.polar && pieces.flat().length === missing.length)) &&
      !question.facet
      ? notMentioned(missing, request)
      : undefined;

  const statements = unique(strongest.map(({ source }) => source)).map((source) => {
    const marked = unique(strongest.filter((each) => each.source === source).map(({ segment }) => segment));
    const statement = quoteExcerpt(
      source,
      { shown: withContext(marked, segmentsOf(source, language)), marked },
      things,
      knowledge,
    );
    return { ...statement, ...withStrength(source, statement.text, knowledge) };
  });
  const [{ source }] = strongest as [Attestation];
  const stance =
    found.length === 1 &&
    found[0]?.some((each) => isListed(each, asked, { ...request, search: { ...search, earlier: [] } }))
      ? 'yes'
      : 'stated';
  return { stance, subjects: source.entity ? [source.entity] : [], statements, absent: missing };
}
