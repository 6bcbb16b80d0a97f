import type { Knowledge } from '../../knowledge/knowledge.ts';
import { readClauses } from '../../language/clauses.ts';
import { forDrafts } from '../../language/draft-language.ts';
import type { DraftCue } from '../../language/locales/draft-data.ts';
import { outside } from '../../language/phrases.ts';
import { contentStems, readWords, type Word } from '../../language/words.ts';
import { doubt, fault, type Violation } from './violation.ts';

/** A sentence of a draft, with the sources that its form is checked against. */
export interface DraftSentence {
  text: string;
  words: Word[];
  /** The sentences before it. */
  earlier: string[];
  /** The sources' headings and text. A pattern that the owner's text has too is not a violation. */
  source: string;
  sourceWords: Word[];
  /** The URLs of the sources' pages, which a draft may link to. */
  urls: (string | undefined)[];
  knowledge: Knowledge;
}

type Check = (sentence: DraftSentence) => Violation | false;

const LINK =
  /(?:https?:\/\/|www\.)\S*[^\s.,;:!?)]|[\w.+-]+@[\w-]+(?:\.[\w-]+)+|\b[\w-]+(?:\.[\w-]+)*\.[a-z]\w+(?:\/\S*[^\s.,;:!?)])?|(?<=\s)\/[\w/-]+/gi;
/** An option, a call, or a name with an underscore or an inner capital. */
const CODE = /(?<![\w-])--?[a-z][\w-]*|\b[\w.]+\(\)|\b\w+_\w+\b|\b[a-z]+[A-Z]\w+/g;
const MARKUP = /<\/?[\w|][^>]*>|```|\]\(|^#+ /g;
/** The length in words of the n-grams that are counted to detect a model stuck in a loop. */
const REPEATED_RUN = 4;

function isNew(
  cue: DraftCue | 'idleNegation',
  { words, sourceWords, knowledge: { language } }: DraftSentence,
): boolean {
  const phrases = cue === 'idleNegation' ? language.cues[cue] : forDrafts(language).cues[cue];
  return phrases.test(words) && !phrases.test(sourceWords);
}

function absentFromSource(pattern: RegExp, { text, source }: DraftSentence): { text: string }[] {
  const isInSource = (found: string): boolean =>
    source.split(found).some((after, at) => at > 0 && !(/\w$/.test(found) && /^[./-]?\w/.test(after)));
  return [...text.matchAll(pattern)].flatMap(([found]) => (isInSource(found) ? [] : { text: found }));
}

const reasoning: Check = (sentence) =>
  (/<\/?think/i.test(sentence.text) || isNew('reasoning', sentence)) && fault('reasoning');

/** "Not only" is not read as a negation, so a draft could use it to reverse a source's "only" unnoticed. */
const addedNotOnly: Check = (sentence) =>
  isNew('idleNegation', sentence) &&
  doubt(
    'negation',
    sentence.words.filter((word) => sentence.knowledge.language.is('negators', word)),
  );

const markup: Check = (sentence) => absentFromSource(MARKUP, sentence).length > 0 && fault('markup');

const link: Check = (sentence) => {
  const links = absentFromSource(LINK, sentence).filter(({ text }) => !sentence.urls.includes(text));
  return links.length > 0 && fault('link', links);
};

const code: Check = (sentence) => {
  const pieces = absentFromSource(CODE, sentence).filter(
    ({ text }) => !sentence.source.includes(text.replace('()', '(')),
  );
  return pieces.length > 0 && fault('code', pieces);
};

const echo: Check = (sentence) =>
  ((/[?？]$/.test(sentence.text) && !sentence.source.includes(sentence.text)) || isNew('promptEcho', sentence)) &&
  fault('echo');

const repetition: Check = ({ words, earlier, sourceWords, knowledge }) => {
  const runs = (some: Word[]): string[] =>
    some.slice(REPEATED_RUN - 1).map((_, at) =>
      some
        .slice(at, at + REPEATED_RUN)
        .map(({ norm }) => norm)
        .join(' '),
    );
  const count = (run: string, all: string[]): number => all.filter((other) => other === run).length;
  const own = runs(words);
  const sourceRuns = runs(sourceWords);
  const loops = own.some((run) => count(run, own) > Math.max(2, count(run, sourceRuns)));
  const stems = contentStems(words).join();
  const again =
    stems !== '' && earlier.some((text) => contentStems(readWords(text, knowledge.language)).join() === stems);
  return (loops || again) && fault('repetition');
};

const voice: Check = ({ words, sourceWords, knowledge: { language, settings } }) => {
  const banned = { we: ['firstSingular'], i: ['firstPlural'], third: ['firstSingular', 'firstPlural'] } as const;
  const lists = banned[settings.persona.voice].filter((list) => !sourceWords.some((word) => language.is(list, word)));
  const wrong = outside(words, language.cues.chatter.find(words)).filter((word) =>
    lists.some((list) => language.is(list, word)),
  );
  return wrong.length > 0 && fault('voice', wrong);
};

/** A sentence is taken for another language if under a third of its words are stop words or occur in the source. */
const wrongLanguage: Check = ({ words, sourceWords }) => {
  const sourceStems = new Set(sourceWords.map(({ stem }) => stem));
  const plain = words.filter(({ name, norm }) => !name && /^\p{L}/u.test(norm));
  return (
    plain.length >= 3 &&
    plain.filter(({ stop, stem }) => stop || sourceStems.has(stem)).length < plain.length / 3 &&
    fault('language')
  );
};

/** A claim from the owner's `never` list: all of its content words, in any order, with the same negation. */
const forbidden: Check = ({ words, knowledge: { settings, language } }) => {
  const draftStems = new Set(words.flatMap(({ stem }) => [stem, ...language.synonyms(stem)]));
  const isNegated = (some: Word[]): boolean => some.some((word) => language.is('negators', word));
  const made = settings.never.filter((claim) => {
    const own = readWords(claim, language);
    const stems = contentStems(own).filter((stem) => !language.isLight(stem));
    return (
      stems.length > 0 &&
      stems.every((stem) => draftStems.has(stem)) &&
      readClauses(words, language).some(
        (clause) =>
          isNegated(clause.words) === isNegated(own) &&
          clause.words.some(
            ({ stem }) => stems.includes(stem) || language.synonyms(stem).some((other) => stems.includes(other)),
          ),
      )
    );
  });
  return (
    made.length > 0 &&
    fault(
      'forbidden',
      made.map((text) => ({ text })),
    )
  );
};

/** The checks that need no alignment: leaked reasoning, markup, links, echoes of the prompt, loops, voice and so on. */
export function checkForm(sentence: DraftSentence): Violation[] {
  return [reasoning, addedNotOnly, markup, link, code, echo, repetition, voice, wrongLanguage, forbidden].flatMap(
    (check) => check(sentence) || [],
  );
}
