import type { Source } from '../../knowledge/sources.ts';
import { nameSpans } from '../../knowledge/views.ts';
import { leadingVerdict, readClaims, readClauses, type Clause } from '../../language/clauses.ts';
import type { Language } from '../../language/language.ts';
import { readWords, type Word } from '../../language/words.ts';
import { coverage, matchOf, type Term } from '../retrieve/query.ts';
import { TUNING } from '../retrieve/tuning.ts';
import { asideWords } from '../understand/aside.ts';
import { costsOf } from '../../language/cost.ts';
import { DOUBTS } from './doubts.ts';
import { stemsOf, verdictOf, type Verdict, type Weighing } from './weighing.ts';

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

/** The "and" or the "no" in an entity's name means nothing. */
function withNameBlank(words: Word[], { entity }: Source, language: Language): Word[] {
  const spans = entity ? nameSpans(words, entity, language) : [];
  const isInName = (at: number): boolean => spans.some(({ from, to }) => from <= at && at < to);
  return words.map((word, at) => (isInName(at) ? { ...word, norm: '_', stem: '_', stop: true } : word));
}

/** `text` is the part of the passage that will be quoted. */
export function passageVerdict(weighing: Weighing, text: string): Verdict {
  const { hit, focus, asked, request } = weighing;
  const { language } = request.knowledge;
  const words = withNameBlank(readWords(text, language), hit.source, language);
  const clauses = readClauses(words, language);
  const { all: held, answersQuestion, asked: views } = request.knowledge.termsOf(hit.source);
  const [title = new Set<string>()] = views;
  // What the title holds is the matter of every clause, so the question's other words pick the one that answers.
  const particular = focus.filter(
    (term) => matchOf(term, title) < TUNING.synonym && matchOf(term, held) >= TUNING.synonym,
  );
  const { denied, best, shared } = denials(clauses, particular.length > 0 ? particular : focus, focus, language);
  const lead = leadingVerdict(words, language);
  if (lead && !shared) denied.add(lead === 'no');
  // The title's question is the visitor's own, so its "Yes" or "No" is the answer.
  const titled = hit.source.title !== undefined && coverage(focus, title) >= TUNING.synonym ? lead : undefined;

  const absent = focus.filter((term) => matchOf(term, held) < TUNING.synonym);
  const isSameQuestion = answersQuestion && (hit.cosine ?? 0) >= TUNING.sureCosine;
  const isDenied = denied.has(true);
  const whole = { ...weighing, language, words, best, isDenied, held, absent, particular, isSameQuestion };
  if (DOUBTS.some((doubt) => doubt(whole))) return 'stated';

  const [askedCost, otherCost] = costsOf(readClauses(asked, language), language);
  const costs = askedCost && !otherCost ? costsOf(clauses, language) : [];
  // That a thing exists does not say what it costs, and "not free" does not say that there is none.
  if (askedCost === 'paid' && !otherCost && costs.length === 0 && !isDenied && !titled) return 'stated';
  const deniesOnlyFree = isDenied && best.every((clause) => language.cues.free.test(clause.words));
  if (deniesOnlyFree && !askedCost && !language.cues.free.test(asked)) return 'stated';
  if (costs.length === 1) return verdictOf(costs[0] === askedCost);
  if (costs.length > 1 && !titled && costsOf(best, language).length !== 1) return 'stated';

  // That a thing exists does not say that it is needed, nor does "not needed" say that it is not to be had.
  const asides = asideWords(asked, language);
  const needsAsked = language.cues.necessity.test(asked.filter((word) => !asides.has(word)));
  const needsTold = language.cues.necessity.test(best.flatMap((clause) => clause.words));
  if (needsAsked !== needsTold && needsAsked !== isDenied && !titled) return 'stated';

  // Yes to one thing and no to another is mixed. Yes and no to the same thing is just unclear.
  const isEachNamed =
    best.every((clause) => coverage(focus, stemsOf(clause.words, language)) < 1) &&
    asked.some((word) => language.is('and', word) || language.is('or', word));
  if (denied.size !== 1) return titled ?? (shared && focus.length > 1 && isEachNamed ? 'mixed' : 'stated');
  // "No, you need a new one" goes on to something else, and leaves its "No" standing.
  const movesOn = titled === 'no' && absent.length === 0 && coverage(focus, stemsOf(words, language)) < TUNING.synonym;
  if (titled && (titled === 'no') !== isDenied && !movesOn) return 'stated';
  const opposed = asked.filter(
    (word, at) => language.opposites.has(word.norm) || language.is('negativePrefixes', asked[at - 1]),
  );
  if (absent.some((term) => term.words.some((word) => opposed.includes(word)))) return 'stated';
  const asksOpposite = opposed.length > 0;
  return verdictOf((isDenied || movesOn) === asksOpposite);
}
