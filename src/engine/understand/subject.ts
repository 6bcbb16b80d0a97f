import type { Knowledge } from '../../knowledge/knowledge.ts';
import { CLEAR_SHARE, type Mention } from '../../knowledge/names.ts';
import type { Entity } from '../../knowledge/schema.ts';
import { outside } from '../../language/phrases.ts';
import { unique } from '../../language/text.ts';
import type { Word } from '../../language/words.ts';
import type { Memory } from '../remember/memory.ts';
import type { Question } from './question.ts';

/** One way to take a question: what it is about, and what it asks of that. */
export interface Reading {
  /** None means the whole package. */
  entities: Entity[];
  /** `named` in the question, `referred` to from the conversation, the `page`'s own, or `open`. */
  origin: 'named' | 'referred' | 'page' | 'open';
  /** The visitor means one of the entities, not all of them. */
  ambiguous: boolean;
  topic: Word[];
}

export interface Context {
  memory: Memory;
  about?: Entity;
}

/** Prefers what the conversation or the page has in view, where a name fits several entities. */
function narrow({ entities }: Mention, { memory, about }: Context): Entity[] {
  for (const ids of [memory.active, about ? [about.id] : [], memory.compared, memory.previous]) {
    const inView = entities.filter(({ id }) => ids.includes(id));
    if (inView.length > 0) return inView;
  }
  return entities;
}

/** What the question points at without naming it. */
function referent(question: Question, { memory, about }: Context, knowledge: Knowledge): Omit<Reading, 'topic'> {
  const { language, names } = knowledge;
  const { words } = question;
  const active = knowledge.entitiesOf(memory.active);
  const previous = knowledge.entitiesOf(memory.previous);
  const compared = knowledge.entitiesOf(memory.compared);
  const referred = (entities: Entity[], ambiguous = false): Omit<Reading, 'topic'> => ({
    entities,
    origin: 'referred',
    ambiguous: ambiguous && entities.length > 1,
  });

  if (language.cues.other.test(words)) {
    const rest = compared.filter((entity) => !active.includes(entity));
    const inComparison = active.every((entity) => compared.includes(entity));
    if (inComparison && compared.length > 1) return referred(rest.length > 0 ? rest : compared, true);
    return previous.length > 0 ? referred(previous.slice(0, 1)) : { entities: [], origin: 'open', ambiguous: true };
  }
  if (compared.length > 1 && language.cues.first.test(words)) return referred(compared.slice(0, 1));
  if (compared.length > 1 && language.cues.second.test(words)) return referred(compared.slice(1, 2));

  // "The plan" is the latest entity that is a plan.
  const ofNamedType = (entity: Entity): boolean =>
    entity.type !== undefined && words.some(({ stem }) => stem === names.typeKey(entity.type ?? ''));
  const typed = active.filter(ofNamedType);
  const earlier = typed.length === 0 && !(about && ofNamedType(about)) ? previous.find(ofNamedType) : undefined;
  const entities = earlier ? [earlier] : typed.length > 0 ? typed : active;
  if (entities.length > 0) {
    const singular = typed.length > 0 || words.some((word) => language.is('thingPronouns', word));
    return referred(entities, singular && !language.cues.both.test(words));
  }
  return about
    ? { entities: [about], origin: 'page', ambiguous: false }
    : { entities: [], origin: 'open', ambiguous: false };
}

/** The ways to take a question, likeliest first. A later one is used only if it finds what the first does not. */
export function readSubjects(question: Question, context: Context, knowledge: Knowledge): [Reading, ...Reading[]] {
  const { words, framing, mentions } = question;
  const { language } = knowledge;
  const implied = referent(question, context, knowledge);
  const isImplied = (mention: Mention): boolean =>
    narrow(mention, context).every((each) => implied.entities.includes(each));
  const isWritten = ({ from, to }: Mention): boolean => words.slice(from, to).some((word) => word.name);

  const naming = (chosen: Mention[]): Reading => {
    const groups = chosen.map((mention) => narrow(mention, context));
    const settled = groups.filter((group) => group.length === 1);
    const entities = unique((settled.length > 0 ? settled : groups).flat());
    return {
      entities,
      origin: 'named',
      ambiguous: settled.length === 0,
      topic: outside(words, [...framing, ...chosen]),
    };
  };
  const unnamed: Reading = { ...implied, topic: outside(words, [...framing, ...mentions.filter(isImplied)]) };
  const open: Reading[] =
    implied.origin === 'open' ? [] : [{ ...unnamed, entities: [], origin: 'open', ambiguous: false }];
  if (mentions.length === 0) return [unnamed, ...open];

  const clear = mentions.filter((mention) => mention.share >= CLEAR_SHARE || isImplied(mention));
  if (clear.length > 0) {
    const joins =
      language.cues.compare.test(words) || words.some((word) => language.is('or', word) || language.is('and', word));
    const named = naming(joins ? mentions : clear);
    if (clear.every(isImplied)) return [named];
    // "Is it near the station?" names one entity to ask about another.
    const [first] = clear;
    const pointsBack = words.slice(0, first?.from).some((word) => language.is('pronouns', word));
    const mayBeCommonNoun = clear.every((mention) => mention.to - mention.from === 1 && !isWritten(mention));
    return implied.origin === 'page' && pointsBack && mayBeCommonNoun ? [unnamed, named] : [named, unnamed];
  }
  const partial = naming(mentions);
  const pointsBack = implied.entities.length > 0 && words.some((word) => language.is('thingPronouns', word));
  if (pointsBack || (implied.origin === 'page' && !mentions.some(isWritten))) return [unnamed, partial, ...open];
  return [partial, unnamed, ...open];
}
