import type { Knowledge } from '../../knowledge/knowledge.ts';
import { CLEAR_SHARE, type Mention } from '../../knowledge/names.ts';
import { isEntity, type Subject } from '../../knowledge/outline.ts';
import type { Entity } from '../../knowledge/schema.ts';
import type { Language } from '../../language/language.ts';
import { outside } from '../../language/phrases.ts';
import { unique } from '../../language/text/text.ts';
import { contentStems, readWords, type Word } from '../../language/words.ts';
import type { Memory } from '../remember/memory.ts';
import type { FollowUp } from './follow-up.ts';
import { keyWords } from './question.ts';

/** The subjects that a question is about, and the topic that it asks of them. */
export interface Interpretation {
  /** None means the whole package. */
  subjects: Subject[];
  /** `named` in the question, `referred` to from the conversation, the `page`'s own, or `open`. */
  origin: 'named' | 'referred' | 'page' | 'open';
  /** The visitor means one of the subjects, not all of them. */
  ambiguous: boolean;
  topic: Word[];
  /** Named by a word or two that may have been meant as ordinary words. */
  loose?: boolean;
}

export interface Context {
  memory: Memory;
  about?: Entity;
}

/** Whether the topic has a pronoun for a thing, such as "it" or "that". */
export function hasThingPronoun({ topic }: Interpretation, language: Language): boolean {
  return topic.some((word) => language.is('thingPronouns', word));
}

/** Whether the question is certainly about its subjects, so that no other entity's source may answer it. */
export function isFirm(interpretation: Interpretation, language: Language): boolean {
  const { origin, loose } = interpretation;
  return origin === 'named' ? !loose : origin !== 'open' && hasThingPronoun(interpretation, language);
}

/** Where a name fits several entities, prefers those of the conversation or the page. */
function narrow({ entities }: Mention, { memory, about }: Context): Entity[] {
  for (const ids of [memory.active, about ? [about.id] : [], memory.compared, memory.previous]) {
    const inView = entities.filter(({ id }) => ids.includes(id));
    if (inView.length > 0) return inView;
  }
  return entities;
}

/** Of entities that share a name, those that the question's other words pick: "a wash in Perth" is "Wash (Perth)". */
function pick(entities: Entity[], rest: Word[], { language }: Knowledge): { entities: Entity[]; by: Word[] } {
  const holders = ({ stem, stop }: Word): Entity[] =>
    stop
      ? []
      : entities.filter(({ name }) =>
          readWords(name.replace(/^[^(]*/, ''), language).some((word) => word.stem === stem),
        );
  const by = entities.length > 1 ? rest.filter((word) => holders(word).length > 0) : [];
  const picked = entities.filter((entity) => by.every((word) => holders(word).includes(entity)));
  return picked.length > 0 ? { entities: picked, by } : { entities, by: [] };
}

/** The subjects that a question refers to without naming them: "it", "the other one", or the page's own. */
function referent(question: FollowUp, { memory, about }: Context, knowledge: Knowledge): Omit<Interpretation, 'topic'> {
  const { language, names } = knowledge;
  const { words } = question;
  const previous = knowledge.subjectsOf(memory.previous);
  const compared = knowledge.subjectsOf(memory.compared);
  const active = language.cues.newTopic.test(words) ? [] : knowledge.subjectsOf(memory.active);
  const referred = (subjects: Subject[], ambiguous = false): Omit<Interpretation, 'topic'> => ({
    subjects,
    origin: 'referred',
    ambiguous: ambiguous && subjects.length > 1,
  });

  if (language.cues.other.test(words)) {
    const rest = compared.filter((subject) => !active.includes(subject));
    const inComparison = active.every((subject) => compared.includes(subject));
    const discussed = rest.filter((subject) => previous.includes(subject));
    if (inComparison && compared.length > 1)
      return referred([discussed, rest, compared].find(({ length }) => length > 0) ?? [], true);
    return previous.length > 0 ? referred(previous.slice(0, 1)) : { subjects: [], origin: 'open', ambiguous: true };
  }
  if (compared.length > 1 && language.cues.first.test(words)) return referred(compared.slice(0, 1));
  if (compared.length > 1 && language.cues.second.test(words)) return referred(compared.slice(1, 2));

  // "The plan" is the latest entity that is a plan.
  const ofNamedType = ({ type }: Subject): boolean => !!type && words.some(({ stem }) => stem === names.typeKey(type));
  const typed = active.filter(ofNamedType);
  const earlier = typed.length === 0 && !(about && ofNamedType(about)) ? previous.find(ofNamedType) : undefined;
  // A page or a section stays the subject only while questions point at it, or ask nothing of their own.
  const leans = question.pointsBack || (!question.facet && keyWords(question.topic, language).length === 0);
  const subjects = earlier ? [earlier] : typed.length > 0 ? typed : active.filter((each) => leans || isEntity(each));
  if (subjects.length > 0) {
    const singular = typed.length > 0 || words.some((word) => language.is('thingPronouns', word));
    return referred(subjects, singular && !language.cues.both.test(words));
  }
  return { subjects: about ? [about] : [], origin: about ? 'page' : 'open', ambiguous: false };
}

/**
 * Removes the word that completes a partly matched name: in "fix a flat", "fix" belongs to "Flat repair", not to the
 * topic.
 */
function withoutName(topic: Word[], mentioned: Word[], entities: Entity[], { language }: Knowledge): Word[] {
  const [entity, other] = entities;
  if (!entity || other) return topic;
  const missing = contentStems(readWords(entity.name, language)).filter(
    (stem) => !mentioned.some((word) => word.stem === stem),
  );
  const completes = ({ stem }: Word): boolean =>
    [stem, ...language.synonyms(stem)].some((form) => missing.includes(form));
  return missing.length === 1 ? topic.filter((word) => !completes(word)) : topic;
}

/** "The cafe" is the one entity of that type, unless some source uses the word. */
function onlyOfItsType({ topic }: Interpretation, { names, index, settings }: Knowledge): Interpretation | undefined {
  // What is asked about "her job" is asked about her.
  if (settings.persona.subject) return undefined;
  const type = topic.find(({ stem }, at) => topic[at - 1]?.stop && names.ofType(stem).length === 1 && !index.has(stem));
  const subjects = names.ofType(type?.stem ?? '');
  return type && { subjects, origin: 'named', ambiguous: false, topic: topic.filter((word) => word !== type) };
}

/**
 * Finds an entity whose name is spread over the question: "can you store my tires?" has all of "Tire storage", and "can
 * you fix my tire?" has only words of "Flat repair" and its alias "flat tire".
 */
function scatteredName({ topic }: Interpretation, { names, language }: Knowledge): Interpretation | undefined {
  const stemsOf = ({ stem }: Word): string[] => [stem, ...language.synonyms(stem)];
  const keywords = keyWords(topic, language).filter(({ stem }) => !language.isOffering(stem));
  const whole = names.namedWithin(new Set(topic.filter(({ stop }) => !stop).flatMap(stemsOf)));
  const pooled = keywords.length > 1 ? names.namedAcrossAliases(keywords.map(stemsOf)) : [];
  const [found, other] =
    whole.length > 0 ? whole : pooled.map((entity) => ({ entity, stems: keywords.flatMap(stemsOf) }));
  if (!found || other) return undefined;
  const rest = topic.filter((word) => !stemsOf(word).some((stem) => found.stems.includes(stem)));
  return { subjects: [found.entity], origin: 'named', ambiguous: false, topic: rest, loose: true };
}

/** The projects, jobs and other items that a question names. Any other part of the outline is only a signal in search. */
function namedItems(
  { topic, origin }: Interpretation,
  { parts, pointsBack }: FollowUp,
  { memory }: Context,
  knowledge: Knowledge,
): Interpretation | undefined {
  const { language } = knowledge;
  const items = parts.filter(({ subject }) => subject.isItem);
  // Of those just listed or compared, a word of its name is enough: "the wheel one".
  const picked = knowledge.subjectsOf(memory.compared).flatMap((subject) => {
    const name = contentStems(readWords(subject.name, language));
    const words = topic.filter(({ stem }, at) => name.includes(stem) && language.is('thingPronouns', topic[at + 1]));
    return words.length > 0 && !isEntity(subject) ? { subject, words } : [];
  });
  if (picked.length === 1) items.push(...picked);
  const isFreePronoun = (word: Word, at: number): boolean =>
    language.is('thingPronouns', word) &&
    !(language.numbers.has(word.norm) && items.some(({ words }) => words.includes(topic[at - 1] as Word)));
  const isAboutAnother = picked.length !== 1 && pointsBack && origin !== 'open' && topic.some(isFreePronoun);
  if (items.length === 0 || isAboutAnother || origin === 'page') return undefined;
  const rest = topic.filter((word) => !items.some(({ words }) => words.includes(word)));
  return { subjects: unique(items.map(({ subject }) => subject)), origin: 'named', ambiguous: false, topic: rest };
}

/** What a question is about. Search may yet show that a subject which is not firm was not meant. */
export function interpret(question: FollowUp, context: Context, knowledge: Knowledge): Interpretation {
  const { words, framing } = question;
  const { language } = knowledge;
  const implied = referent(question, context, knowledge);
  const wordsOf = ({ from, to }: Mention): Word[] => words.slice(from, to);
  const isImplied = (mention: Mention): boolean =>
    narrow(mention, context).every((each) => implied.subjects.includes(each));
  const isCapitalised = (mention: Mention): boolean => wordsOf(mention).some((word) => word.name);
  const hasSubject = implied.subjects.length > 0 || question.mentions.some(({ ordinary }) => !ordinary);
  // The whole name of a page beats a word that several entities have in theirs.
  const namesPage = (mention: Mention): boolean =>
    mention.share < 1 &&
    mention.entities.length > 1 &&
    question.parts.some((part) => wordsOf(mention).every((word) => part.words.includes(word)));
  const mentions = question.mentions.filter(
    (mention) =>
      !namesPage(mention) && (!mention.ordinary || !hasSubject || (isImplied(mention) && isCapitalised(mention))),
  );

  const naming = (chosen: Mention[]): Interpretation => {
    const unnamed = outside(words, [...framing, ...chosen]);
    const picks = chosen.map((mention) => pick(mention.entities, unnamed, knowledge));
    const groups = chosen.map((mention, at) => narrow({ ...mention, ...picks[at] }, context));
    const settled = groups.filter((group) => group.length === 1);
    const entities = unique((settled.length > 0 ? settled : groups).flat());
    const rest = unnamed.filter((word) => !picks.some(({ by }) => by.includes(word)));
    const isPartial = chosen.every(({ share }) => share < 1);
    const topic = isPartial ? withoutName(rest, chosen.flatMap(wordsOf), entities, knowledge) : rest;
    return { subjects: entities, origin: 'named', ambiguous: settled.length === 0, topic };
  };
  const ordinals =
    context.memory.compared.length > 1 ? [...language.cues.first.find(words), ...language.cues.second.find(words)] : [];
  const unnamed: Interpretation = {
    ...implied,
    topic: outside(words, [...framing, ...ordinals, ...mentions.filter(isImplied)]),
  };
  const isUnclaimed = mentions.every(({ share }) => share < CLEAR_SHARE);
  const isFree = implied.origin !== 'page' && !isFirm(unnamed, language) && !mentions.some(isCapitalised);
  const guessed =
    (isUnclaimed ? namedItems(unnamed, question, context, knowledge) : undefined) ??
    (mentions.length === 0 ? onlyOfItsType(unnamed, knowledge) : undefined) ??
    (isUnclaimed && isFree ? scatteredName(unnamed, knowledge) : undefined);
  if (guessed ?? mentions.length === 0) return guessed ?? unnamed;

  const clear = mentions.filter((mention) => mention.share >= CLEAR_SHARE || isImplied(mention));
  const joins =
    language.cues.compare.test(words) || words.some((word) => language.is('or', word) || language.is('and', word));
  const isLoose = (mention: Mention): boolean =>
    !isCapitalised(mention) && (mention.share < CLEAR_SHARE || mention.to - mention.from === 1);
  const isJoined = (mention: Mention): boolean =>
    joins && (!isLoose(mention) || implied.origin === 'open' || language.cues.compare.test(words));
  const chosen =
    clear.length === 0 ? mentions : mentions.filter((mention) => clear.includes(mention) || isJoined(mention));
  const named = naming(chosen);
  if (chosen.every(isImplied)) {
    // A word that several names share may have nothing to do with the one that was last spoken of.
    const isShared = implied.origin === 'referred' && chosen.every((each) => isLoose(each) && each.entities.length > 1);
    return { ...named, loose: isShared };
  }

  // "Is it near the station?" uses another entity's name to ask about the one in view.
  const pointers = words.slice(0, clear[0]?.from).filter((word) => language.is('pronouns', word));
  const isPart = chosen.every(({ share }) => share < 1);
  const staysOnPage = implied.origin === 'page' && (isPart || pointers.length > 0);
  const staysOnReferent =
    implied.origin === 'referred' && isPart && pointers.some((word) => language.is('thingPronouns', word));
  const stays = chosen.every(isLoose) && (staysOnPage || staysOnReferent);
  return stays ? unnamed : { ...named, loose: isPart && chosen.every(isLoose) };
}
