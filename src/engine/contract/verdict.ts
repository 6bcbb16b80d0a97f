import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { Source } from '../../knowledge/sources.ts';
import { leadingVerdict, readClaims, readClauses, type Clause } from '../../language/clauses.ts';
import type { Language } from '../../language/language.ts';
import { outside } from '../../language/phrases.ts';
import { readQuantities, sameQuantity, comparable } from '../../language/quantities.ts';
import { contentStems, joinedStem, readWords, type Word } from '../../language/words.ts';
import { coverage, matchOf, type Term } from '../retrieve/query.ts';
import type { Hit } from '../retrieve/score.ts';
import { TUNING } from '../retrieve/tuning.ts';
import { asideWords } from '../understand/aside.ts';
import { asksInTheNegative } from '../understand/question.ts';
import { heldBy, readBound, withinBound, type FactSource } from '../tools/facts.ts';
import type { Request } from '../tools/finding.ts';

export type Verdict = 'yes' | 'no' | 'mixed' | 'stated';

const of = (agrees: boolean): Verdict => (agrees ? 'yes' : 'no');

function stemsOf(words: Word[], language: Language): Set<string> {
  const joined = words.flatMap((word, at) => joinedStem(word, words[at + 1], language) ?? []);
  const claims = readClaims({ words, negated: false, excluding: false }, language);
  return new Set([...claims.map(({ stem }) => stem), ...contentStems(words), ...joined]);
}

function factVerdict(hit: Hit, focus: Term[], { knowledge, reading }: Request): Verdict {
  const { language } = knowledge;
  const source = hit.source as FactSource;
  const { key, values } = source.fact;
  const keyStems = stemsOf(readWords(key, language), language);
  const valueWords = values.map((value) => readWords(value, language));
  const [only = []] = valueWords;
  const beyondKey = focus.filter((term) => !term.aspect && matchOf(term, keyStems) < TUNING.synonym);

  const flag = leadingVerdict(only, language);
  if (flag && valueWords.length === 1) return beyondKey.length === 0 ? flag : 'stated';

  const { bound } = readBound(reading.topic, knowledge);
  const within = bound && withinBound(source, bound, knowledge);
  if (within !== undefined) return of(within);
  const [asked] = readQuantities(reading.topic, language);
  const given = valueWords.flatMap((words) => readQuantities(words, language));
  if (asked?.unit && given.length === 1 && given.every((each) => comparable(each).unit === comparable(asked).unit)) {
    return of(given.some((each) => sameQuantity(asked, each)));
  }

  const listed = (term: Term): boolean =>
    valueWords.some((words) => matchOf(term, stemsOf(words, language)) >= TUNING.synonym);
  const clauses = valueWords.flatMap((words) => readClauses(words, language));
  if (!beyondKey.every(listed)) return 'stated';
  const matching = clauses.filter(
    ({ words }) => beyondKey.length === 0 || coverage(beyondKey, stemsOf(words, language)) > 0,
  );
  const isAsked = beyondKey.length > 0 || coverage(focus, keyStems) > 0;
  return isAsked && matching.every(({ negated }) => !negated) ? 'yes' : 'stated';
}

type Cost = 'free' | 'paid';

/** "Free" and "for a fee" answer each other's questions without any word in common. */
function costOf(clauses: Clause[], language: Language): Cost | undefined {
  const costs = clauses.flatMap(({ words, negated }): Cost[] => {
    // The "free" of "sugar-free" is no price.
    const free = language.cues.free.find(words).filter(({ from }) => words[from]?.before !== '-');
    const rest = outside(words, free);
    const isPaid = language.cues.paid.test(rest) || rest.some(({ norm }) => /\p{Sc}/u.test(norm));
    const stillNegated = negated && rest.some((word) => language.is('negators', word));
    if (isPaid) return negated ? ['free'] : free.length > 0 ? ['free', 'paid'] : ['paid'];
    return free.length > 0 ? [stillNegated ? 'paid' : 'free'] : [];
  });
  return new Set(costs).size === 1 ? costs[0] : undefined;
}

/** The title's question is the visitor's own, so its "Yes" or "No" is the answer. */
function asksTheTitle(source: Source, focus: Term[], knowledge: Knowledge): boolean {
  const [title = new Set<string>()] = knowledge.termsOf(source).asked;
  return source.title !== undefined && coverage(focus, title) >= TUNING.synonym;
}

/** A name, a number or one of a kind: a yes that does not hold it is a yes to something else. */
function isSpecific({ words: [word] }: Term, held: ReadonlySet<string>, language: Language): boolean {
  if (!word) return false;
  const hasRival = [...held].some((stem) => language.contrast(stem, word.stem));
  return word.name || /\d/.test(word.norm) || language.kinds(word.stem).length > 0 || hasRival;
}

/** Whether the clauses that best fit the question deny it: one answer, both, or none. */
function denials(
  clauses: Clause[],
  picking: Term[],
  focus: Term[],
  language: Language,
): { denied: Set<boolean>; best: Clause[]; shared: boolean } {
  const fits = clauses.map((clause) => coverage(picking, stemsOf(clause.words, language)));
  const best = clauses.filter((_, at) => (fits[at] ?? 0) > Math.max(...fits) - 1e-9);
  const asked = best
    .map((clause) => readClaims(clause, language).filter(({ stem }) => focus.some((term) => term.forms.has(stem))))
    .filter((claims) => claims.length > 0);
  // One negated word is enough: "monthly payments are non-refundable".
  const denied =
    asked.length > 0
      ? asked.map((claims) => claims.some(({ negated }) => negated))
      : best.slice(0, 1).map(({ negated }) => negated);
  return { denied: new Set(denied), best, shared: asked.length > 0 };
}

/** "We do not repair sidewalls" is no answer to "do you repair?". */
function deniesOnlyItsObject(clause: Clause, focus: Term[], language: Language): boolean {
  const negator = clause.words.findIndex((word) => language.is('negators', word));
  const claims = readClaims(clause, language).filter(({ stem }) => !language.isLight(stem));
  const negatesVerb = language.is('auxiliaries', clause.words[negator - 1]) || language.data.noNegatesVerbs;
  const [verb, ...others] = claims.filter(({ stem }) => focus.some((term) => term.forms.has(stem)));
  if (!verb || others.length > 0 || clause.words[negator + 1] !== verb.word || !negatesVerb) return false;
  const object = claims[claims.indexOf(verb) + 1];
  return object !== undefined && !object.word.name;
}

function passageVerdict(hit: Hit, text: string, focus: Term[], asked: Word[], knowledge: Knowledge): Verdict {
  const { language } = knowledge;
  const words = readWords(text, language);
  const clauses = readClauses(words, language);
  const held = heldBy(hit.source, knowledge);
  // What the title holds is the matter of every clause, so the question's other words pick the one that answers.
  const {
    asked: [title = new Set<string>()],
    answersQuestion,
  } = knowledge.termsOf(hit.source);
  const particular = focus.filter((term) => matchOf(term, title) === 0 && matchOf(term, held) >= TUNING.synonym);
  const { denied, best, shared } = denials(clauses, particular.length > 0 ? particular : focus, focus, language);
  const lead = leadingVerdict(words, language);
  if (lead && !shared) denied.add(lead === 'no');
  const titled = lead && asksTheTitle(hit.source, focus, knowledge) ? lead : undefined;

  const absent = focus.filter((term) => matchOf(term, held) < TUNING.synonym);
  // The encoder knows when two questions are one. Of prose it knows only that it is on the same matter.
  const isSameQuestion = answersQuestion && (hit.cosine ?? 0) >= TUNING.sureCosine;
  // "Is there a menu?" is not settled by the answer to "Is the menu vegetarian?".
  const isNarrower = answersQuestion && hit.precision < TUNING.surePrecision && (hit.cosine ?? 0) < TUNING.sameVerb;
  if (isNarrower && particular.length === 0) return 'stated';
  const isNear = (hit.cosine ?? 0) >= TUNING.sureCosine;
  const isClose = isSameQuestion || coverage(focus, held) >= (isNear ? TUNING.closeCover : TUNING.sureCover);
  if (!isSameQuestion && denied.has(true) && best.every((clause) => deniesOnlyItsObject(clause, focus, language)))
    return 'stated';
  const isEitherOr = asked.some((word) => language.is('or', word)) && absent.length > 0 && !denied.has(true);
  if (isEitherOr && !isSameQuestion) return 'stated';
  if (!isClose || (absent.some((term) => isSpecific(term, held, language)) && !denied.has(true))) return 'stated';

  // "Do you waive fees?" and "do you charge fees?" differ in the verb alone.
  const verb = asked.find(
    (_, at) => language.is('subjects', asked[at - 1]) && language.is('auxiliaries', asked[at - 2]),
  );
  const deniesOtherVerb = best.some(({ words: own }) =>
    own.some(
      (word, at) =>
        language.is('negators', own[at - 1]) &&
        language.is('auxiliaries', own[at - 2]) &&
        !word.stop &&
        !language.isLight(word.stem),
    ),
  );
  const lacksVerb = absent.some((term) => verb && term.words.includes(verb));
  if (lacksVerb && (deniesOtherVerb || (hit.cosine ?? 0) < TUNING.sameVerb)) return 'stated';

  const askedCost = costOf(readClauses(asked, language), language);
  const cost = askedCost && costOf(clauses, language);
  if (cost) return of(cost === askedCost);
  const saysFree = language.cues.free.test(words);
  if (askedCost === 'paid' || (askedCost === 'free' && !saysFree && !denied.has(true))) return 'stated';
  // "Breakfast is not free" does not say that there is none.
  if (!askedCost && denied.has(true) && costOf(best, language) && !titled) return 'stated';

  // That a thing exists does not say that it is needed, nor does "not needed" say that it is not to be had.
  const needsAsked = language.cues.necessity.test(asked);
  const needsTold = language.cues.necessity.test(best.flatMap((clause) => clause.words));
  if (needsAsked !== needsTold && needsAsked !== denied.has(true) && !titled) return 'stated';

  // Yes to one thing and no to another is mixed. Yes and no to the same thing is just unclear.
  const isEachNamed =
    best.every((clause) => coverage(focus, stemsOf(clause.words, language)) < 1) &&
    asked.some((word) => language.is('and', word) || language.is('or', word));
  if (denied.size !== 1) return titled ?? (shared && focus.length > 1 && isEachNamed ? 'mixed' : 'stated');
  if (titled && (titled === 'no') !== denied.has(true)) return 'stated';
  const opposed = asked.filter(
    (word, at) => language.opposites.has(word.norm) || language.is('negativePrefixes', asked[at - 1]),
  );
  if (absent.some((term) => term.words.some((word) => opposed.includes(word)))) return 'stated';
  const asksOpposite = opposed.length > 0;
  return of(denied.has(true) === asksOpposite);
}

/** Yes or no, only where the source settles the very thing that was asked. In doubt, the facts are just stated. */
export function verdict(hit: Hit, text: string, request: Request): Verdict {
  const { question, query, reading, knowledge } = request;
  const { language } = knowledge;
  if (!question.polar) return 'stated';
  const main = query.terms.filter((term) => !term.aside);
  const asides = main.length < query.terms.length ? asideWords(reading.topic, language) : new Set();
  const asked = reading.topic.filter((word) => !asides.has(word));
  if (asksInTheNegative(asked, language)) return 'stated';

  const telling = main.filter((term) => !term.light);
  const focus = telling.length > 0 ? telling : main;
  return hit.source.fact ? factVerdict(hit, focus, request) : passageVerdict(hit, text, focus, asked, knowledge);
}
