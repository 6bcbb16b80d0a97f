import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { Entity } from '../../knowledge/schema.ts';
import type { Source } from '../../knowledge/sources.ts';
import { readClauses } from '../../language/clauses.ts';
import { outside } from '../../language/phrases.ts';
import { isDuration, isMoney } from '../../language/quantities.ts';
import { capitalise, fill, shorten, unique } from '../../language/text.ts';
import { contentStems, readWords, type Word } from '../../language/words.ts';
import { makeQuery, matchOf, type Term } from '../retrieve/query.ts';
import { TUNING } from '../retrieve/tuning.ts';
import {
  factFor,
  factNamed,
  factsOf,
  findExtreme,
  heldBy,
  readBound,
  readExtreme,
  valueOf,
  withinBound,
} from './facts.ts';
import type { Bound, FactSource } from './facts.ts';
import type { Finding, Request, Statement } from './finding.ts';

const MOST_LINES = 12;
const LONGEST_LINE = 48;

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

/** The entity as a member, if its name or its sources hold each of the terms and deny none. */
function admit(entity: Entity, terms: Term[], knowledge: Knowledge): Member[] {
  const name = new Set(
    contentStems(readWords([entity.name, entity.type, ...(entity.aliases ?? [])].join(' '), knowledge.language)),
  );
  const evidence: Source[] = [];
  for (const term of terms.filter((each) => matchOf(each, name) < TUNING.synonym)) {
    const holds = (source: Source): boolean => matchOf(term, heldBy(source, knowledge)) >= TUNING.synonym;
    const source = knowledge.sourcesOf(entity).find((each) => holds(each) && isAffirmed(each, knowledge));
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
  const shown = members.slice(0, MOST_LINES).map(({ entity, evidence }): Statement => {
    const source = evidence[0] ?? factFor(entity, 'price', knowledge) ?? factsOf(entity, knowledge)[0];
    const detail = source?.fact ? `: ${valueOf(source as FactSource)}` : '';
    const text =
      (entity.name + detail).length <= LONGEST_LINE ? entity.name + detail : shorten(entity.name, LONGEST_LINE);
    return { text, sources: source ? [source] : knowledge.sourcesOf(entity).slice(0, 1), derived: true, item: true };
  });
  const count = members.length - shown.length;
  const more = fill(knowledge.language.data.templates.others, { count });
  return count > 0 ? [...shown, { text: more, sources: [], derived: true, item: true }] : shown;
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

/** Entities of a type: all, those that fit a filter, their count, or the cheapest. */
export function list({ knowledge, question, reading, memory }: Request): Finding | undefined {
  const { language } = knowledge;
  const said = outside(question.words, question.framing);
  const extreme = readExtreme(said, knowledge);
  const { bound, rest } = readBound(extreme?.rest ?? said, knowledge);
  const type = typeWord(rest, knowledge);
  const isGeneral = language.cues.offerings.test(question.words);
  const isPlural =
    type !== undefined &&
    knowledge.names.ofType(type.stem).every((entity) => !entity.type?.toLowerCase().endsWith(type.norm));
  const opensWithCue = language.cues.list
    .find(rest)
    .some(
      ({ to }) =>
        type &&
        rest.indexOf(type) - to < 3 &&
        rest.slice(to, rest.indexOf(type)).every((word) => !word.stop || isPlural),
    );
  const counts = language.aspects.count.cues.test(rest);
  const namesOne =
    reading.origin === 'named' &&
    !reading.ambiguous &&
    question.mentions.some(
      ({ from, to, share }) => share === 1 && type && question.words.slice(from, to).includes(type),
    );
  if (
    namesOne ||
    !(
      isGeneral ||
      (type
        ? extreme || bound || opensWithCue || (isPlural && reading.origin !== 'page')
        : (extreme?.aspect ?? bound) && !question.polar)
    )
  )
    return undefined;
  if (!type && !isGeneral && reading.origin === 'page') return undefined;

  const cues = [...language.cues.list.find(rest), ...language.cues.brief.find(rest)];
  const { terms } = makeQuery(
    outside(rest, cues).filter((word) => word !== type),
    [],
    knowledge,
  );
  const inView = knowledge.entitiesOf(memory.compared);
  const pool = type
    ? knowledge.names.ofType(type.stem)
    : !isGeneral && inView.length > 1 && terms.every((term) => term.light)
      ? inView
      : offerings(knowledge);
  const aspect = terms.find((term) => term.aspect)?.aspect;
  const isKey = (term: Term): boolean => pool.some((entity) => factNamed(entity, [term], knowledge));
  const filters = isGeneral
    ? []
    : terms.filter(
        (term) =>
          !term.light &&
          !term.aspect &&
          !((extreme ?? bound) && isKey(term)) &&
          !term.words.some(({ stem }) => language.isOffering(stem)),
      );
  let members = pool.flatMap((entity) => admit(entity, filters, knowledge));
  if (bound) members = members.flatMap((member) => withBound(member, bound, terms, knowledge));
  if (members.length === 0 || (aspect && aspect !== 'price' && aspect !== 'count' && !extreme && !bound))
    return undefined;
  // A question that every member answers in a passage of its own is about one of them, not a filter over them.
  if (!opensWithCue && !extreme && members.some(({ evidence }) => evidence.some((source) => !source.fact)))
    return undefined;

  const entities = members.map(({ entity }) => entity);
  if (extreme && members.length > 1) {
    const found = findExtreme(entities, extreme, knowledge);
    return found && { stance: 'stated', entities: found.winners, statements: [found.statement] };
  }
  const items = lines(members, knowledge);
  const count = fill(language.data.templates.count, { type: capitalise(type?.text ?? ''), count: members.length });
  const lead = counts && filters.length === 0 && type ? [{ text: count, sources: [], derived: true }] : [];
  const only = members.length === 1 ? members[0]?.evidence[0] : undefined;
  const statements = only ? [{ text: only.text, sources: [only] }] : [...lead, ...items];
  const stance = question.polar ? 'yes' : 'stated';
  return { stance, entities: members.length === 1 ? entities : [], statements, shown: entities.slice(0, MOST_LINES) };
}
