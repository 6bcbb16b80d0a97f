import { leadingVerdict, readClaims, readClauses, type Clause } from '../../language/clauses.ts';
import { isDuration, readQuantities, sameQuantity, type Quantity } from '../../language/quantities.ts';
import { readDays } from '../../language/schedule.ts';
import { readWords, type Word } from '../../language/words.ts';
import { coverage, matchOf } from '../retrieve/query.ts';
import { turnsOnUnheard } from '../retrieve/score.ts';
import { TUNING } from '../retrieve/tuning.ts';
import { keyWords } from '../understand/question.ts';
import { stemsOf, type PassageWeighing } from './weighing.ts';

/** A sign that the passage says yes or no to something other than what was asked. */
type Doubt = (weighing: PassageWeighing) => boolean;

/** "Is there a menu?" is not settled by the answer to "Is the menu vegetarian?". */
const answersNarrowerQuestion: Doubt = ({ hit, particular, request }) =>
  request.knowledge.termsOf(hit.source).answersQuestion &&
  hit.precision < TUNING.surePrecision &&
  (hit.cosine ?? 0) < TUNING.sameVerb &&
  particular.length === 0;

const isFarOff: Doubt = ({ hit, focus, held, isSameQuestion }) => {
  const least = (hit.cosine ?? 0) >= TUNING.sureCosine ? TUNING.closeCover : TUNING.sureCover;
  return !isSameQuestion && coverage(focus, held) < least;
};

/** "We do not repair sidewalls" is no answer to "do you repair?". */
const deniesOnlyItsObject: Doubt = ({ best, focus, language, isDenied, isSameQuestion }) => {
  const hasOwnObject = (clause: Clause): boolean => {
    const negator = clause.words.findIndex((word) => language.is('negators', word));
    const claims = readClaims(clause, language).filter(({ stem }) => !language.isLight(stem));
    const negatesVerb = language.is('auxiliaries', clause.words[negator - 1]) || language.data.noNegatesVerbs;
    const [verb, ...others] = claims.filter(({ stem }) => focus.some((term) => term.forms.has(stem)));
    if (!verb || others.length > 0 || clause.words[negator + 1] !== verb.word || !negatesVerb) return false;
    return claims[claims.indexOf(verb) + 1]?.word.name === false;
  };
  return !isSameQuestion && isDenied && best.every(hasOwnObject);
};

const leavesAChoiceOpen: Doubt = ({ asked, absent, language, isDenied, isSameQuestion }) =>
  !isSameQuestion && !isDenied && absent.length > 0 && asked.some((word) => language.is('or', word));

/** A name, a number or one of a kind: a yes that does not hold it is a yes to something else. */
const lacksWhatIsSpecific: Doubt = ({ absent, held, best, language, isDenied }) =>
  !isDenied &&
  absent.some(({ words: [word] }) => {
    // "All cards" takes in each kind of card.
    const takesIn = ({ words }: Clause): boolean =>
      language.cues.universal.test(words) && words.some(({ stem }) => language.kinds(word?.stem ?? '').includes(stem));
    if (!word || best.some(takesIn)) return false;
    const hasRival = [...held].some((stem) => language.contrast(stem, word.stem));
    return word.name || /\d/.test(word.norm) || language.kinds(word.stem).length > 0 || hasRival;
  });

/** "Do you waive fees?" and "do you charge fees?" differ in the verb alone. */
const lacksTheVerb: Doubt = ({ hit, asked, absent, best, language }) => {
  const follows = (words: Word[], at: number, list: 'subjects' | 'negators'): boolean =>
    language.is(list, words[at - 1]) && language.is('auxiliaries', words[at - 2]);
  const verb = asked.find((_, at) => follows(asked, at, 'subjects'));
  const deniesOtherVerb = best.some(({ words }) =>
    words.some((word, at) => follows(words, at, 'negators') && !word.stop && !language.isLight(word.stem)),
  );
  const isAbsent = absent.some((term) => verb && term.words.includes(verb));
  return isAbsent && (deniesOtherVerb || (hit.cosine ?? 0) < TUNING.sameVerb);
};

/** "Guaranteed for 90 days" is no yes to "for a year?". A figure counts even in an aside: "if I cancel 2 days before". */
const givesAnotherFigure: Doubt = ({ request: { reading }, words, language }) => {
  const { topic } = reading;
  const counted = readQuantities(topic, language);
  const uncounted = topic.flatMap((word, at): Quantity[] => {
    const unit = language.units.get(word.norm);
    return unit && topic[at - 1]?.stop ? [{ from: at, to: at + 1, value: 1, unit }] : [];
  });
  const given = readQuantities(words, language);
  return [...counted, ...uncounted].some((asked) => {
    const alike = given.filter((other) => other.unit === asked.unit || [other, asked].every(isDuration));
    return alike.length > 0 && !alike.some((other) => sameQuantity(asked, other));
  });
};

const givesOtherDays: Doubt = ({ request: { reading }, words, language }) => {
  const daysIn = (some: Word[]): number[] => readDays(some, language).flatMap(({ days }) => days);
  const given = daysIn(words);
  return given.length > 0 && daysIn(reading.topic).some((day) => !given.includes(day));
};

/** A discount for "students and veterans" is none for teachers. */
const listsOtherThings: Doubt = ({ best, absent, focus, language }) => {
  const isTelling = (word?: Word): boolean => !!word && !word.stop && !language.isLight(word.stem);
  const joins = (word?: Word): boolean => language.is('and', word) || language.is('or', word);
  const parts = (word?: Word): boolean => joins(word) || !!word?.before.includes(',');
  const hasOnlyOthers = ({ words }: Clause): boolean =>
    words.some((word, at) => joins(word) && isTelling(words[at - 1]) && isTelling(words[at + 1])) &&
    words
      .filter((word, at) => parts(word) || joins(words[at - 1]) || parts(words[at + 1]))
      .every(({ stem }) => !focus.some(({ forms }) => forms.has(stem)));
  return absent.some(({ aspect }) => !aspect) && best.every(hasOnlyOthers);
};

/** "Used tires" are not "cheap tires". */
const describesItOtherwise: Doubt = ({ asked, absent, best, focus, language }) =>
  absent.some(({ words: own, aspect }) => {
    const head = asked[asked.indexOf(own.at(-1) as Word) + 1];
    if (aspect || !head || head.stop || language.is('subjects', asked[asked.indexOf(own[0] as Word) - 1])) return false;
    const isOther = (word: Word, earlier?: Word): boolean =>
      !word.stop &&
      !language.isOffering(word.stem) &&
      !own.some(({ norm }) => norm.startsWith(word.norm)) &&
      !language.is('subjects', earlier) &&
      !asked.some(({ stem }) => stem === word.stem) &&
      !focus.some((term) => matchOf(term, new Set([word.stem])) > 0);
    return best.some(({ words }) =>
      words.some((word, at) => words[at + 1]?.stem === head.stem && isOther(word, words[at - 1])),
    );
  });

/** A word that no source has may be the very point: gift cards are no yes to a gift message. */
const turnsOnUnheardWords: Doubt = ({ hit, focus }) => turnsOnUnheard(focus, hit);

/** "If we close an account, …" does not say that we do, and what follows it holds only then. */
const hangsOnACondition: Doubt = ({ hit, request, best, words, language, isDenied }) => {
  const sentenceOf = ({ words: [first] }: Clause): Word[] => {
    const upTo = words.slice(0, words.indexOf(first as Word) + 1);
    return words.slice(
      Math.max(
        0,
        upTo.findLastIndex(({ before }) => /[.!?]\s/.test(before)),
      ),
    );
  };
  const opensWithIf = (some: Word[]): boolean => language.cues.conditional.find(some)[0]?.from === 0;
  if (isDenied || leadingVerdict(words, language)) return false;
  if (!request.knowledge.termsOf(hit.source).answersQuestion) return best.map(sentenceOf).some(opensWithIf);
  // Under a question, a condition is part of the yes, unless it only repeats the visitor's own.
  return language.cues.conditional.test(request.reading.topic) && best.every((clause) => opensWithIf(clause.words));
};

/** "Will the person I report know?" has its point in words that are too slight to search by. */
const lacksItsSlightWords: Doubt = ({ asked, focus, held, language, isSameQuestion }) => {
  const lacking = asked.filter(
    ({ stop, stem }) => !stop && language.isLight(stem) && !language.isOffering(stem) && !held.has(stem),
  );
  return !isSameQuestion && lacking.length > focus.length;
};

/** A long document holds the question's words in many places, and the encoder finds its meaning in another. */
const isNotTheClosest: Doubt = ({ hit, request: { hits, knowledge } }) =>
  !knowledge.termsOf(hit.source).answersQuestion &&
  hits.some(({ cosine = 0, margin }) => margin >= 0 && cosine - (hit.cosine ?? 0) >= TUNING.closerRival);

/** Prose says yes only by denying nothing, so another clause that denies something of the matter takes that away. */
const alsoDenies: Doubt = ({ hit, request, words, best, focus, language, isDenied }) =>
  !isDenied &&
  !request.knowledge.termsOf(hit.source).answersQuestion &&
  readClauses(words, language).some(
    (clause) =>
      clause.negated && clause.words[0] !== best[0]?.words[0] && coverage(focus, stemsOf(clause.words, language)) > 0,
  );

/** The answer to "How is a booking confirmed?" denies nothing, and is still no yes to "can I cancel a booking?". */
const answersAnOpenQuestion: Doubt = ({ hit, asked, absent, held, language, isDenied }) => {
  const [opener] = readWords(hit.source.title ?? '', language);
  const subject = asked.findIndex(
    (word, at) => language.is('subjects', word) && language.is('auxiliaries', asked[at - 1]),
  );
  const [point] = subject < 0 ? [] : keyWords(asked.slice(subject), language);
  const lacksIt = absent.some((term) => term.words[0] === point && matchOf(term, held) === 0);
  return !isDenied && language.is('questionWords', opener) && lacksIt && (hit.cosine ?? 0) < TUNING.sameAsOpenQuestion;
};

/** "No covered parking" is not "no parking". */
const deniesOnlyOneSort: Doubt = ({ best, focus, asked, language, isDenied }) => {
  const [only, other] = focus;
  const isUnaskedSort = (word: Word, at: number, words: Word[]): boolean =>
    keyWords([word], language).length > 0 &&
    !language.is('negativePrefixes', word) &&
    !asked.some(({ stem }) => stem === word.stem) &&
    words[at + 1]?.stem === only?.words[0]?.stem;
  return isDenied && !other && best.every(({ words }) => words.some(isUnaskedSort));
};

export const DOUBTS: Doubt[] = [
  answersNarrowerQuestion,
  isFarOff,
  deniesOnlyItsObject,
  leavesAChoiceOpen,
  lacksWhatIsSpecific,
  lacksTheVerb,
  givesAnotherFigure,
  givesOtherDays,
  listsOtherThings,
  describesItOtherwise,
  turnsOnUnheardWords,
  hangsOnACondition,
  lacksItsSlightWords,
  isNotTheClosest,
  alsoDenies,
  answersAnOpenQuestion,
  deniesOnlyOneSort,
];
