import type { Knowledge } from '../../knowledge/knowledge.ts';
import { isEntity } from '../../knowledge/outline.ts';
import type { Entity } from '../../knowledge/schema.ts';
import type { Source } from '../../knowledge/sources.ts';
import { readClauses } from '../../language/clauses.ts';
import { outside } from '../../language/phrases.ts';
import { isDuration, isMoney } from '../../language/quantities.ts';
import { capitalise, fill, fold, shorten, unique } from '../../language/text/text.ts';
import { contentStems, readWords, type Word } from '../../language/words.ts';
import { MAX_LINES, withRestCounted, quote, type Statement } from '../contract/contract.ts';
import type { Finding, ToolRequest } from '../decide/finding.ts';
import { allowsVerdict } from '../decide/verdict.ts';
import {
  amountOf,
  factFor,
  factNamed,
  factsOf,
  findExtreme,
  readBound,
  readExtreme,
  valueOf,
  withinBound,
  type Bound,
  type Extreme,
  type FactSource,
} from '../find/facts.ts';
import { TERM_WEIGHTS, makeQuery, matchOf, type Term } from '../find/query.ts';
import { asksInTheNegative } from '../understand/question.ts';

const LONGEST_LINE = 48;
/** The most words between "which" and the type: two in "which cheap winter tires". */
const MAX_CUE_DISTANCE = 2;

interface Member {
  entity: Entity;
  /** Why it is in the list. */
  evidence: Source[];
}

function isAffirmed(source: Source, { language }: Knowledge): boolean {
  return (
    source.role !== 'boundary' &&
    !readClauses(readWords(source.text, language), language).some(({ negated }) => negated)
  );
}

/** The entity as a member of the list, if each term is in its name or in one of its sources that has no negation. With `lacks`, each must be in a fact that says no. */
function asMember(entity: Entity, terms: Term[], lacks: boolean, knowledge: Knowledge): Member[] {
  const name = new Set(
    contentStems(readWords([entity.name, entity.type, ...(entity.aliases ?? [])].join(' '), knowledge.language)),
  );
  const evidence: Source[] = [];
  for (const term of terms.filter((each) => matchOf(each, name) < TERM_WEIGHTS.synonym)) {
    const forms = [...term.forms].flatMap(([form, fit]) => (fit >= TERM_WEIGHTS.synonym ? form : []));
    const holds = (source: Source): boolean => forms.some((form) => knowledge.hasTerm(source, form));
    const source = knowledge
      .sourcesOf(entity)
      .find(
        (each) => holds(each) && (lacks ? !!each.fact && !isAffirmed(each, knowledge) : isAffirmed(each, knowledge)),
      );
    if (!source) return [];
    evidence.push(source);
  }
  return [{ entity, evidence: unique(evidence) }];
}

function withBound(member: Member, bound: Bound, terms: Term[], knowledge: Knowledge): Member[] {
  const aspect = isMoney(bound.quantity) ? 'price' : isDuration(bound.quantity) ? 'duration' : undefined;
  const source = factNamed(member.entity, terms, knowledge) ?? factFor(member.entity, aspect ?? 'price', knowledge);
  const chosen =
    aspect && source && withinBound(source, bound, knowledge) === undefined
      ? factFor(member.entity, aspect, knowledge)
      : source;
  return chosen && withinBound(chosen, bound, knowledge) ? [{ ...member, evidence: [chosen] }] : [];
}

function lines(members: Member[], knowledge: Knowledge): Statement[] {
  const shown = members.slice(0, MAX_LINES).map(({ entity, evidence }): Statement => {
    const source = evidence[0] ?? factFor(entity, 'price', knowledge) ?? factsOf(entity, knowledge)[0];
    const detail = source?.fact ? `: ${valueOf(source as FactSource)}` : '';
    const text =
      (entity.name + detail).length <= LONGEST_LINE ? entity.name + detail : shorten(entity.name, LONGEST_LINE);
    return { text, sources: source ? [source] : knowledge.sourcesOf(entity).slice(0, 1), derived: true, item: true };
  });
  return withRestCounted(shown, members.length, knowledge);
}

/** With no type named, "what do you offer?" means the entities that have a price, else those of the commonest type. */
function offerings(knowledge: Knowledge): Entity[] {
  const all = knowledge.entities.filter(({ id }) => id !== knowledge.settings.persona.subject);
  const priced = all.filter((entity) => factFor(entity, 'price', knowledge));
  if (priced.length > 0) return priced;
  const groups = unique(all.map(({ type }) => type)).map((type) => all.filter((entity) => entity.type === type));
  return groups.sort((a, b) => b.length - a.length)[0] ?? [];
}

/** The word that names the type to be listed: the last, as in "tire services". */
function typeWord(words: Word[], { names }: Knowledge): Word | undefined {
  const at = words.findIndex(
    (word, index) => names.ofType(word.stem).length > 1 && !names.ofType(words[index + 1]?.stem ?? '').length,
  );
  return words[at];
}

/** What a question asks to have listed. */
interface Listing {
  /** The word for the type, if it names one. */
  type?: Word;
  isPlural: boolean;
  /** It asks for a list explicitly: "which tires…", "list your…". */
  isCued: boolean;
  /** "What do you offer?" */
  isGeneral: boolean;
  extreme?: Extreme;
  bound?: Bound;
  terms: Term[];
}

async function readListing({ knowledge, question, interpretation }: ToolRequest): Promise<Listing | undefined> {
  const { language, names } = knowledge;
  const unframed = outside(question.words, question.framing);
  const extreme = readExtreme(unframed, knowledge);
  const { bound, rest } = readBound(extreme?.rest ?? unframed, knowledge);
  const type = typeWord(rest, knowledge);
  // Of a person, "what do they do?" asks who they are.
  const isGeneral = !knowledge.settings.persona.subject && language.cues.offerings.test(question.words);
  const isPlural = !!type && names.ofType(type.stem).every((entity) => !fold(entity.type ?? '').endsWith(type.norm));
  const cues = language.cues.list.find(rest);
  const typeAt = type ? rest.indexOf(type) : -1;
  const isCued = cues.some(
    ({ to }) =>
      to <= typeAt &&
      typeAt - to <= MAX_CUE_DISTANCE &&
      (isPlural || rest.slice(to, typeAt).every((word) => !word.stop)),
  );

  // The "tire" of "tire rotation" names no type.
  const isInName = question.mentions.some(
    ({ from, to, share }) => share === 1 && question.words.slice(from, to).some((word) => word === type),
  );
  if (isInName && interpretation.origin === 'named' && !interpretation.ambiguous) return undefined;
  const isOnPage = interpretation.origin === 'page';
  const isOfType = !!type && (!!extreme || !!bound || isCued || (isPlural && !isOnPage));
  const isOfAll = !type && !isOnPage && !question.polar && !!(extreme?.aspect ?? bound);
  if (!isGeneral && !isOfType && !isOfAll) return undefined;

  const topic = outside(rest, [...cues, ...language.cues.brief.find(rest)]).filter((word) => word !== type);
  // A word just before the type is a filter, even one that is too general to count elsewhere: "used tires".
  const before = rest[typeAt - 2];
  const describer = rest[typeAt - 1];
  const describes = ({ words: [word] }: Term): boolean =>
    word === describer && !!before && !language.is('subjects', before) && !language.isOffering(word?.stem ?? '');
  // The last word of "what projects has she built?" narrows nothing.
  const isClosingVerb = ({ words: [word] }: Term): boolean =>
    isCued &&
    word === unframed.at(-1) &&
    language.is('subjects', unframed.at(-2)) &&
    language.is('auxiliaries', unframed.at(-3));
  const pool = names.ofType(type?.stem ?? '');
  const few = pool.length <= MAX_LINES ? pool : [];
  await knowledge.load(few.flatMap((entity) => knowledge.sourcesOf(entity)));
  const terms = makeQuery(topic, few, knowledge).terms.map((term) =>
    question.polar && describes(term)
      ? { ...term, light: false }
      : { ...term, light: term.light || isClosingVerb(term) },
  );
  return { type, isPlural, isCued, isGeneral, extreme, bound, terms };
}

async function membersOf(
  { type, isGeneral, extreme, bound, terms }: Listing,
  { knowledge, memory, question }: ToolRequest,
): Promise<{ members: Member[]; isFiltered: boolean; filters: Term[] }> {
  const inView = knowledge.subjectsOf(memory.compared).filter(isEntity);
  const meansInView = !isGeneral && inView.length > 1 && terms.every(({ light }) => light);
  const pool = type ? knowledge.names.ofType(type.stem) : meansInView ? inView : offerings(knowledge);
  // "The most storage" measures a key, and "the cheapest with storage" filters by it.
  const isMeasure = (term: Term): boolean =>
    (extreme ? !extreme.aspect : !!bound) &&
    pool.some((entity) => {
      const fact = factNamed(entity, [term], knowledge);
      return fact && (!!extreme || amountOf(fact, knowledge));
    });
  const isFilter = (term: Term): boolean => !isGeneral && !term.light && !term.aspect && !isMeasure(term);
  const filters = terms.filter(isFilter);
  const forms = filters.flatMap((term) => [...term.forms.keys()]);
  await knowledge.contents.load({ postings: forms });
  const holds = (source: Source): boolean => forms.some((form) => knowledge.hasTerm(source, form));
  await knowledge.load(
    pool.flatMap((entity, at) =>
      knowledge.sourcesOf(entity).filter((source, place) => holds(source) || (at < MAX_LINES && place === 0)),
    ),
  );
  const admitted = pool.flatMap((entity) =>
    asMember(entity, filters, asksInTheNegative(question.topic, knowledge.language), knowledge),
  );
  const members = bound ? admitted.flatMap((member) => withBound(member, bound, terms, knowledge)) : admitted;
  return { members, isFiltered: members.length < pool.length, filters };
}

function lead(
  { type, isPlural }: Listing,
  count: number,
  isFiltered: boolean,
  { language, settings }: Knowledge,
): Statement[] {
  const { templates } = language.data;
  const template = !type ? templates.offers : isFiltered ? templates.matches : templates.count;
  const text = capitalise(
    fill(template, {
      name: settings.name,
      count,
      type: (language.data.capitalsMarkNames ? type?.text.toLowerCase() : type?.text) ?? '',
    }),
  );
  return type && !isPlural ? [] : [{ text, sources: [], derived: true }];
}

/** Entities of a type: all, those that fit a filter, their count, or the cheapest. */
export async function list(request: ToolRequest): Promise<Finding | undefined> {
  const { knowledge } = request;
  const listing = await readListing(request);
  if (!listing) return undefined;
  const { extreme, bound, terms, isCued } = listing;
  const { members, isFiltered, filters } = await membersOf(listing, request);
  const asksOtherwise =
    !extreme && !bound && terms.some(({ aspect }) => aspect && aspect !== 'price' && aspect !== 'count');
  // Without an explicit request for a list, matches in passages suggest a question about one entity, which search
  // answers.
  const restsOnProse = !isCued && !extreme && members.some(({ evidence }) => evidence.some((source) => !source.fact));
  // Search would find those that do have it.
  if (
    members.length === 0 &&
    isCued &&
    filters.length > 0 &&
    asksInTheNegative(request.question.topic, knowledge.language)
  )
    return { stance: 'unknown', subjects: [], statements: [] };
  if (members.length === 0 || asksOtherwise || restsOnProse) return undefined;

  const entities = members.map(({ entity }) => entity);
  // Of a type that the package has only part of, the site's own list is shown, and else no count or extreme is claimed.
  const isPartial = entities.some(({ type = '' }) => knowledge.settings.partial?.includes(type));
  const hasOwnList =
    request.question.facet?.subjects[0] ?? request.question.parts.some(({ subject }) => subject.members);
  if (hasOwnList && (isPartial || listing.isGeneral) && !extreme && !bound && !isFiltered) return undefined;
  if (extreme && members.length > 1 && !isPartial) {
    const found = findExtreme(entities, extreme, knowledge);
    return found && { stance: 'stated', subjects: found.winners, statements: [found.statement] };
  }
  const [sole, second] = members;
  // If only one entity passes the filter, "the cheapest" shows its price rather than the fact that it was filtered by.
  const measure = sole && extreme?.aspect && factFor(sole.entity, extreme.aspect, knowledge);
  const only = second ? undefined : (measure ?? sole?.evidence[0]);
  const heading = members.length > 1 && !isPartial ? lead(listing, members.length, isFiltered, knowledge) : [];
  const { language } = knowledge;
  const isFromFacts = members.every(({ evidence }) => evidence.every(({ fact }) => fact));
  const unbounded = readBound(request.interpretation.topic, knowledge).rest;
  const isRead = (word: Word): boolean =>
    word === listing.type ||
    filters.some(({ words }) => words.includes(word)) ||
    (request.interpretation.topic.includes(word) && !unbounded.includes(word)) ||
    language.cues.list.test([word]);
  return {
    stance: isFromFacts && allowsVerdict(request, isRead) ? 'yes' : 'stated',
    subjects: members.length === 1 ? entities : [],
    statements: only ? [quote(only)] : [...heading, ...lines(members, knowledge)],
    shown: entities.slice(0, MAX_LINES),
  };
}
