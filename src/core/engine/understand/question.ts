import type { Knowledge } from '../../knowledge/knowledge.ts';
import { CLEAR_SHARE, type Mention } from '../../knowledge/names.ts';
import type { Facet } from '../../knowledge/outline-format.ts';
import type { Subject } from '../../knowledge/outline.ts';
import { readClauses, type Clause } from '../../language/clauses.ts';
import type { Language } from '../../language/language.ts';
import { outside, type Span } from '../../language/phrases.ts';
import { fold } from '../../language/text/text.ts';
import { readWords, type Word } from '../../language/words.ts';
import { correct } from './spelling.ts';

export interface Question {
  text: string;
  /** All of it, with typos corrected. */
  words: Word[];
  /** The same words, with `@` for each that stands for the site's owner. */
  general: Word[];
  mentions: Mention[];
  /** The pages and sections whose names it has. */
  parts: { subject: Subject; words: Word[] }[];
  /** What it asks of the site's card, and the words that ask for it. */
  facet?: Facet & { words: Word[] };
  /** The words that frame a question without being part of it: politeness, "can you tell me", the site's name. */
  framing: Span[];
  /** What is left without the framing and the clearly named entities. */
  topic: Word[];
  /** It can be answered with yes or no. */
  polar: boolean;
}

const FRAMING = [
  'chatter',
  'request',
  'embedded',
  'tag',
  'followUp',
  'correction',
  'parrot',
  'newTopic',
  'again',
  'example',
  'failed',
  'more',
] as const;
const SHORTEST_NAME = 3;

/** Where the question names the site or its owner, which is no help in choosing among its sources. */
function ownerSpans(words: Word[], { settings, language, outline, index }: Knowledge): Span[] {
  const name = readWords(settings.name, language).map((word) => word.stem);
  const aliases = outline.card.aliases.map(fold);
  return words.flatMap((word, from) => {
    let length = 0;
    while (length < name.length && words[from + length]?.stem === name[length]) length++;
    if (length >= 2 || (length === 1 && (word.name || name.length === 1))) return { from, to: from + length };
    const mayBeShort = word.norm.length >= SHORTEST_NAME && !word.stop && !index.has(word.stem);
    const isAlias = aliases.some(
      (alias) =>
        (language.stem(alias) === word.stem && word.norm.length <= alias.length) ||
        (mayBeShort && alias.startsWith(word.norm)),
    );
    return isAlias ? { from: from - Number(language.is('abbreviations', words[from - 1])), to: from + 1 } : [];
  });
}

/** Whether it is a yes-or-no question: "do you deliver?", "I wonder if you deliver", "you deliver, right?". */
function isPolar(text: string, words: Word[], language: Language): boolean {
  const { cues } = language;
  if (!language.hasGrammar || cues.speculation.test(words)) return false;
  if (cues.embedded.test(words) || (cues.tag.test(words) && words.length > 2)) return true;
  const unframed = outside(words, [...cues.request.find(words), ...cues.chatter.find(words)]);
  const cued = cues.askingVerb.find(unframed).map(({ from }) => from);
  const verb = unframed.findIndex((word, at) => {
    const opens = /[,.!?;:\n¿]/.test(word.before) || unframed.slice(0, at).every((earlier) => earlier.stop);
    const inverted = language.is('subjects', unframed[at + 1]);
    if (opens && !word.stop && cued.includes(at)) return true;
    return language.is('auxiliaries', word) && (inverted || (opens && !language.is('subjects', unframed[at - 1])));
  });
  // In "When I arrive, can I…" and "What about dogs, are they…", the opening question word does not make an open
  // question.
  const lead = unframed.slice(0, verb < 0 ? undefined : verb);
  const setsScene =
    cues.followUp.test(lead) || cues.conditional.find(lead).some(({ to }) => language.is('subjects', lead[to]));
  const isApart = setsScene && /[,?\n]/.test(unframed[verb]?.before ?? '');
  if (!isApart && lead.some((word) => language.is('questionWords', word))) return false;
  // "You take cards?" asks as much as "Do you take cards?", and some languages ask in no other way.
  const isSentence = text.includes('¿') || cued.length > 0 || unframed.some((word) => language.is('subjects', word));
  return verb >= 0 || (text.includes('?') && isSentence);
}

export function readQuestion(text: string, knowledge: Knowledge): Question {
  const { language, names, settings, outline } = knowledge;
  const typed = readWords(text, language);
  const words = typed.map((word) => correct(word, knowledge));
  const site = ownerSpans(words, knowledge);
  const all = names.find(typed);
  const isPersona = ({ entities }: Mention): boolean => entities.some(({ id }) => id === settings.persona.subject);
  const inSiteName = (mention: Mention): boolean =>
    site.some(({ from, to }) => from <= mention.from && mention.to <= to);
  const mentions = all.filter((mention) => !isPersona(mention) && (mention.share === 1 || !inSiteName(mention)));

  // "Where is the shop?" is "where are you?".
  const premises = language.aspects.place.cues.test(words) ? language.cues.premises.find(words) : [];
  const owner = [...site, ...premises, ...all.filter(isPersona)];
  const cues = [...FRAMING.flatMap((cue) => language.cues[cue].find(words)), ...language.chat.frustration.find(words)];
  const framing = [...cues, ...owner];
  const topic = outside(words, [
    ...framing,
    ...mentions.filter(({ share, ordinary }) => share >= CLEAR_SHARE && !ordinary),
  ]);

  const others = outside(words, owner);
  const isOwner = (word: Word | undefined): boolean =>
    !!word && (!others.includes(word) || language.is('secondPerson', word) || isOwnPronoun(word, knowledge));
  const general = words.map((word, at) =>
    isOwner(word) || (/['’]/.test(word.before) && isOwner(words[at - 1])) ? { ...word, norm: '@' } : word,
  );
  const asked = outline.facetIn(outside(general, cues));
  const uncued = outside(words, cues);
  const facet = asked && { ...asked.facet, words: asked.spans.flatMap(({ from, to }) => uncued.slice(from, to)) };
  const parts = outline
    .find(outside(uncued, language.cues.brief.find(uncued)))
    .filter((part) => !part.subject.isItem || !part.words.every((word) => facet?.words.includes(word)));
  return { text, words, general, mentions, parts, facet, framing, topic, polar: isPolar(text, words, language) };
}

/** On a site about a person, "she" is that person whatever was asked before. */
export function isOwnPronoun(word: Word, { language, outline }: Knowledge): boolean {
  return outline.card.isPerson && language.is('personPronouns', word);
}

/** The words that carry the topic: neither stop words nor general ("light") words. */
export function keyWords(words: readonly Word[], language: Language): Word[] {
  return words.filter((word) => !word.stop && (word.name || !language.isLight(word.stem)));
}

/** Whether the words ask for a kind of value: how much, how long, where. */
export function asksForAspect(words: readonly Word[], language: Language): boolean {
  return Object.values(language.aspects).some(({ cues }) => cues.test(words));
}

/** Whether the question is negated. "Yes" to "so you don't deliver?" would be ambiguous. */
export function asksInTheNegative(asked: Word[], language: Language): boolean {
  const counted = outside(asked, [...language.cues.idleNegation.find(asked), ...language.cues.free.find(asked)]);
  const isNegative = ({ words, excluding }: Clause): boolean =>
    excluding || words.slice(language.data.noNegatesVerbs ? 0 : 1).some((word) => language.is('negators', word));
  return readClauses(counted, language).some(isNegative);
}

/** Whether a question starts at this word, anywhere in a message: "can I", "what". */
function startsAsking(words: readonly Word[], at: number, language: Language): boolean {
  const opens = at === 0 || /[,.!?;\n]/.test(words[at]?.before ?? '');
  if (language.is('auxiliaries', words[at])) return opens || language.is('subjects', words[at + 1]);
  return opens && language.is('questionWords', words[at]);
}

/** The words that give a question's reason or setting: "if my plans change", or a sentence that asks nothing. */
export function asideWords(words: readonly Word[], language: Language): Set<Word> {
  const cued = new Set(language.cues.aside.find(words).map(({ from }) => from));
  const asks = words.some((_, at) => startsAsking(words, at, language));
  const asides = new Set<Word>();
  let inAside = false;
  words.forEach((word, at) => {
    const newSentence = at === 0 || /[.!?]\s|\n/.test(word.before);
    if (cued.has(at)) inAside = true;
    else if (startsAsking(words, at, language)) inAside = false;
    else if (newSentence) inAside = (asks || word.before.includes('?')) && language.is('subjects', word);
    else if (word.before.includes(',')) inAside = false;
    if (inAside) asides.add(word);
  });
  return asides;
}
