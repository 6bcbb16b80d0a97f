import type { Knowledge } from '../../knowledge/knowledge.ts';
import { CLEAR_SHARE, type Mention } from '../../knowledge/names.ts';
import { readClauses, type Clause } from '../../language/clauses.ts';
import type { Language } from '../../language/language.ts';
import { outside, type Span } from '../../language/phrases.ts';
import { readWords, type Word } from '../../language/words.ts';
import { correct } from './spelling.ts';

export interface Question {
  text: string;
  /** All of it, with typos corrected. */
  words: Word[];
  mentions: Mention[];
  /** The words that frame a question without being part of it: politeness, "can you tell me", the site's name. */
  framing: Span[];
  /** What is left without the framing and the clearly named entities. */
  topic: Word[];
  /** It can be answered with yes or no. */
  polar: boolean;
}

const FRAMING = ['chatter', 'request', 'embedded', 'tag', 'followUp', 'correction', 'parrot'] as const;

/** Where the question names the site itself, which is no help in choosing among its sources. */
function siteNameSpans(words: Word[], { settings, language }: Knowledge): Span[] {
  const name = readWords(settings.name, language).map((word) => word.stem);
  return words.flatMap((word, from) => {
    let length = 0;
    while (length < name.length && words[from + length]?.stem === name[length]) length++;
    return length >= 2 || (length === 1 && (word.name || name.length === 1)) ? [{ from, to: from + length }] : [];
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
  const { language, names, settings } = knowledge;
  const typed = readWords(text, language);
  const site = siteNameSpans(typed, knowledge);
  const all = names.find(typed);
  const isPersona = ({ entities }: Mention): boolean => entities.some(({ id }) => id === settings.persona.subject);
  const inSiteName = (mention: Mention): boolean =>
    site.some(({ from, to }) => from <= mention.from && mention.to <= to);
  const mentions = all.filter((mention) => !isPersona(mention) && (mention.share === 1 || !inSiteName(mention)));

  const words = typed.map((word) => correct(word, knowledge));
  // "Where is the shop?" is "where are you?".
  const premises = language.aspects.place.cues.test(words) ? language.cues.premises.find(words) : [];
  const framing = [
    ...FRAMING.flatMap((cue) => language.cues[cue].find(words)),
    ...site,
    ...premises,
    ...all.filter(isPersona),
  ];
  const topic = outside(words, [
    ...framing,
    ...mentions.filter(({ share, ordinary }) => share >= CLEAR_SHARE && !ordinary),
  ]);
  return { text, words, mentions, framing, topic, polar: isPolar(text, words, language) };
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
