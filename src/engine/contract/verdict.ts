import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { Source } from '../../knowledge/sources.ts';
import { leadingVerdict, readClaims, readClauses, type Claim, type Clause } from '../../language/clauses.ts';
import type { Language } from '../../language/language.ts';
import { readQuantities, sameQuantity, comparable } from '../../language/quantities.ts';
import { contentStems, joinedStem, readWords, type Word } from '../../language/words.ts';
import { coverage, matchOf, type Term } from '../retrieve/query.ts';
import type { Hit } from '../retrieve/retriever.ts';
import { TUNING } from '../retrieve/tuning.ts';
import { heldBy, readBound, withinBound, type FactSource } from '../tools/facts.ts';
import type { Request } from '../tools/finding.ts';

export type Verdict = 'yes' | 'no' | 'mixed' | 'stated';

const of = (agrees: boolean): Verdict => (agrees ? 'yes' : 'no');

function stemsOf(words: Word[], language: Language): Set<string> {
  const joined = words.flatMap((word, at) => joinedStem(word, words[at + 1], language) ?? []);
  const claims = readClaims({ words, negated: false, excluding: false }, language);
  return new Set([...claims.map(({ stem }) => stem), ...contentStems(words), ...joined]);
}

/** Whether a list is the kind that the term would be in: by the language, or by the same list of other entities. */
function belongsIn(term: Term, source: FactSource, knowledge: Knowledge): boolean {
  const key = knowledge.termsOf(source).asked[0] ?? new Set();
  const siblings = knowledge.sources.filter(({ fact }) => fact?.key === source.fact.key);
  return matchOf(term, key) > 0 || siblings.some((sibling) => matchOf(term, heldBy(sibling, knowledge)) === 1);
}

function factVerdict(hit: Hit, focus: Term[], { knowledge, reading }: Request): Verdict {
  const { language } = knowledge;
  const source = hit.source as FactSource;
  const { key, values, complete } = source.fact;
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
  if (beyondKey.every(listed)) {
    const matching = clauses.filter(
      ({ words }) => beyondKey.length === 0 || coverage(beyondKey, stemsOf(words, language)) > 0,
    );
    const isAsked = beyondKey.length > 0 || coverage(focus, keyStems) > 0;
    return isAsked && matching.every(({ negated }) => !negated) ? 'yes' : 'stated';
  }
  const absent = beyondKey.filter((term) => !listed(term));
  const isOfItsKind =
    absent.some((term) => belongsIn(term, source, knowledge)) ||
    beyondKey.length < focus.length ||
    (hit.cosine ?? 0) > TUNING.sameKind;
  if (!complete || !isOfItsKind || absent.length > 2) return 'stated';
  return absent.length < beyondKey.length ? 'stated' : 'no';
}

/** "Free" and "for a fee" answer each other's questions without any word in common. */
function costOf(clauses: Clause[], language: Language): 'free' | 'paid' | undefined {
  const costs = clauses.flatMap(({ words, negated }) => {
    const isFree = language.cues.free.find(words).some(({ from }) => words[from]?.before !== '-');
    const isPaid = language.cues.paid.test(words) || words.some(({ norm }) => /\p{Sc}/u.test(norm));
    if (isPaid) return negated ? 'free' : isFree ? ['free', 'paid'] : 'paid';
    return isFree ? (negated ? 'paid' : 'free') : [];
  });
  return new Set(costs).size === 1 ? (costs[0] as 'free' | 'paid') : undefined;
}

/** The title's question is the visitor's own, so its "Yes" or "No" is the answer. */
function asksTheTitle(source: Source, focus: Term[], knowledge: Knowledge): boolean {
  const [title = new Set<string>()] = knowledge.termsOf(source).asked;
  return source.title !== undefined && coverage(focus, title) >= TUNING.synonym;
}

function passageVerdict(hit: Hit, text: string, focus: Term[], { knowledge, reading }: Request): Verdict {
  const { language } = knowledge;
  const words = readWords(text, language);
  const clauses = readClauses(words, language);
  const held = heldBy(hit.source, knowledge);
  const absent = focus.filter((term) => matchOf(term, held) < TUNING.synonym);
  const isSpecific = ({ words: [word] }: Term): boolean =>
    word !== undefined &&
    (word.name ||
      /^\d/.test(word.norm) ||
      language.kinds(word.stem).length > 0 ||
      [...held].some((stem) => language.contrast(stem, word.stem)));

  const fits = clauses.map((clause) => coverage(focus, stemsOf(clause.words, language)));
  const best = clauses.filter((_, at) => (fits[at] ?? 0) > Math.max(...fits) - 1e-9);
  const claims = best.flatMap((clause) => readClaims(clause, language));
  const isAsked = ({ stem }: Claim): boolean => focus.some((term) => term.forms.has(stem));
  const polarities = new Set(
    claims.some(isAsked)
      ? claims.filter(isAsked).map(({ negated }) => negated)
      : best.slice(0, 1).map(({ negated }) => negated),
  );
  const lead = leadingVerdict(words, language);
  if (lead && !claims.some(isAsked)) polarities.add(lead === 'no');
  const denied = polarities.has(true);

  const close = (hit.cosine ?? 0) >= TUNING.sureCosine || coverage(focus, held) >= TUNING.sureCover;
  if (!close || (absent.some(isSpecific) && !denied)) return 'stated';

  const questionClauses = readClauses(reading.topic, language);
  const askedCost = costOf(questionClauses, language);
  if (askedCost) {
    const cost = costOf(clauses, language);
    return cost ? of(cost === askedCost) : denied && askedCost === 'free' && polarities.size === 1 ? 'no' : 'stated';
  }
  const needsAsked =
    language.cues.necessity.test(reading.topic) && focus.some(({ words: own }) => language.cues.necessity.test(own));
  const needsTold = language.cues.necessity.test(best.flatMap((clause) => clause.words));
  if (needsAsked !== needsTold && !(lead && asksTheTitle(hit.source, focus, knowledge))) return 'stated';

  if (polarities.size !== 1)
    return lead && asksTheTitle(hit.source, focus, knowledge) ? lead : claims.some(isAsked) ? 'mixed' : 'stated';
  if (lead && (lead === 'no') !== denied && asksTheTitle(hit.source, focus, knowledge)) return 'stated';
  const asksOpposite = reading.topic.some(
    (word) => language.opposites.has(word.norm) || language.is('negativePrefixes', word),
  );
  return of(denied === asksOpposite);
}

/** Yes or no, only where the source settles the very thing that was asked. In doubt, the facts are just stated. */
export function verdict(hit: Hit, text: string, request: Request): Verdict {
  const { question, query, reading, knowledge } = request;
  const { language } = knowledge;
  if (!question.polar) return 'stated';
  // "Yes" to "so you don't deliver?" and to "A or B?" means nothing.
  const verb = reading.topic.findLastIndex(
    (word, at) => language.is('auxiliaries', word) && /[,.!?\n]/.test(word.before) && at > 0,
  );
  const asked = reading.topic.slice(Math.max(verb, 0));
  const denies = readClauses(asked, language).some(
    ({ words, excluding }) => excluding || words.slice(2).some((word) => language.is('negators', word)),
  );
  if (denies && !language.cues.idleNegation.test(asked)) return 'stated';

  const telling = query.terms.filter((term) => !term.light);
  const focus = telling.length > 0 ? telling : query.terms;
  return hit.source.fact ? factVerdict(hit, focus, request) : passageVerdict(hit, text, focus, request);
}
