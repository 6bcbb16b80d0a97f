import type { Knowledge } from '../../knowledge/knowledge.ts';
import { readClauses } from '../../language/clauses.ts';
import type { Cue } from '../../language/locales/language-data.ts';
import { outside } from '../../language/phrases.ts';
import { contentStems, readWords, type Word } from '../../language/words.ts';
import { violation, type Violation } from './violation.ts';

/** A sentence of a draft, with what its form is held against. */
export interface Written {
  text: string;
  words: Word[];
  /** The sentences before it. */
  earlier: string[];
  /** The sources' own text, titles aside. What the owner wrote is never a fault. */
  source: string;
  sourceWords: Word[];
  /** Those of the sources' pages. */
  urls: (string | undefined)[];
  knowledge: Knowledge;
}

type Check = (written: Written) => Violation | false;

const LINK =
  /(?:https?:\/\/|www\.)\S*[^\s.,;:!?)]|[\w.+-]+@[\w-]+(?:\.[\w-]+)+|\b[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}(?:\/\S*[^\s.,;:!?)])?|(?<=\s)\/[\w/-]+/gi;
const MARKUP = /<\/?[\w|][^>]*>|```|\]\(|\*\*|^#+ /g;
const NOTATION = /\s[–-]\s[^:]+: /;
const REPEATED_RUN = 4;

function isNew(cue: Cue, { words, sourceWords, knowledge }: Written): boolean {
  return knowledge.language.cues[cue].test(words) && !knowledge.language.cues[cue].test(sourceWords);
}

function foreign(pattern: RegExp, { text, source }: Written): { text: string }[] {
  const held = new Set([...source.matchAll(pattern)].map(([found]) => found.toLowerCase()));
  return [...text.matchAll(pattern)].flatMap(([found]) => (held.has(found.toLowerCase()) ? [] : { text: found }));
}

const reasoning: Check = (written) =>
  (/<\/?think/i.test(written.text) || isNew('reasoning', written)) && violation('reasoning');

/** With a source at hand, to plead ignorance is as false as any other claim. */
const ignorance: Check = (written) => isNew('ignorance', written) && violation('empty');

/** "Not only" denies nothing where a source has it, but added to one it undoes the source's "only". */
const hedge: Check = (written) =>
  isNew('idleNegation', written) &&
  violation(
    'negation',
    written.words.filter((word) => written.knowledge.language.is('negators', word)),
  );

const markup: Check = (written) => foreign(MARKUP, written).length > 0 && violation('markup');

const link: Check = (written) => {
  const links = foreign(LINK, written).filter(({ text }) => !written.urls.includes(text));
  return links.length > 0 && violation('link', links);
};

const echo: Check = (written) => {
  const { prompts } = written.knowledge.language.data;
  const labels = [prompts.question, prompts.text].map((line) => line.slice(0, line.indexOf('{')).trim());
  const asks = /[?？]/.test(written.text) && !/[?？]/.test(written.source);
  // A fact's own notation, handed back, is a quote and not a sentence.
  const isCopy = [written.source, written.text].every((text) => NOTATION.test(text));
  return (
    (asks || isCopy || labels.some((label) => written.text.includes(label)) || isNew('promptEcho', written)) &&
    violation('echo')
  );
};

const repetition: Check = ({ words, earlier, sourceWords, knowledge }) => {
  const runs = (some: Word[]): string[] =>
    some.slice(REPEATED_RUN - 1).map((_, at) =>
      some
        .slice(at, at + REPEATED_RUN)
        .map(({ norm }) => norm)
        .join(' '),
    );
  const count = (run: string, all: string[]): number => all.filter((other) => other === run).length;
  const [own, held] = [runs(words), runs(sourceWords)];
  const loops = own.some((run) => count(run, own) > Math.max(2, count(run, held)));
  const stems = contentStems(words).join();
  const again =
    stems !== '' && earlier.some((text) => contentStems(readWords(text, knowledge.language)).join() === stems);
  return (loops || again) && violation('repetition');
};

const voice: Check = ({ words, sourceWords, knowledge: { language, settings } }) => {
  const banned = { we: ['firstSingular'], i: ['firstPlural'], third: ['firstSingular', 'firstPlural'] } as const;
  const lists = banned[settings.persona.voice].filter((list) => !sourceWords.some((word) => language.is(list, word)));
  const wrong = outside(words, language.cues.chatter.find(words)).filter((word) =>
    lists.some((list) => language.is(list, word)),
  );
  return wrong.length > 0 && violation('voice', wrong);
};

/** Hardly a word of it is the language's own grammar or the source's. */
const wrongLanguage: Check = ({ words, sourceWords }) => {
  const held = new Set(sourceWords.map(({ stem }) => stem));
  const plain = words.filter(({ name, norm }) => !name && /^\p{L}/u.test(norm));
  return (
    plain.length >= 3 &&
    plain.filter(({ stop, stem }) => stop || held.has(stem)).length < plain.length / 3 &&
    violation('language')
  );
};

const forbidden: Check = ({ words, knowledge: { settings, language } }) => {
  const said = new Set(words.flatMap(({ stem }) => [stem, ...language.synonyms(stem)]));
  const isNegated = (some: Word[]): boolean => some.some((word) => language.is('negators', word));
  const made = settings.never.filter((claim) => {
    const own = readWords(claim, language);
    const stems = contentStems(own).filter((stem) => !language.isLight(stem));
    return (
      stems.length > 0 &&
      stems.every((stem) => said.has(stem)) &&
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
    violation(
      'forbidden',
      made.map((text) => ({ text })),
    )
  );
};

/** Made to open with "No", a small model denies twice: "no lockers are not available". */
const doubleDenial: Check = ({ words, sourceWords, knowledge: { language } }) => {
  const twice = (some: Word[]): Word | undefined =>
    some.find((word, at) => {
      const verb = some.findIndex((later, place) => place > at && later.stop);
      const isSubject = verb > at + 1 && some.slice(at + 1, verb + 1).every(({ before }) => /^[ -]$/.test(before));
      const isDenied = language.is('auxiliaries', some[verb]) && language.is('negators', some[verb + 1]);
      return language.is('no', word) && isSubject && isDenied;
    });
  const first = language.data.noNegatesVerbs ? undefined : twice(words);
  return !!first && !twice(sourceWords) && violation('negation', [words[words.indexOf(first) + 1] ?? first]);
};

export function checkForm(written: Written): Violation[] {
  return [
    reasoning,
    ignorance,
    hedge,
    markup,
    link,
    echo,
    repetition,
    voice,
    wrongLanguage,
    forbidden,
    doubleDenial,
  ].flatMap((check) => check(written) || []);
}
