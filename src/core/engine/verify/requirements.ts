import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { Entity } from '../../knowledge/schema.ts';
import { spelledOut } from '../../language/abbreviation.ts';
import { leadingVerdict } from '../../language/clauses.ts';
import type { Language } from '../../language/language.ts';
import type { Aspect } from '../../language/locales/language-data.ts';
import { isDuration, isMoney, type Quantity } from '../../language/quantities.ts';
import type { Word } from '../../language/words.ts';
import type { Stance } from '../types/answer.ts';
import type { CheckContext } from './check-context.ts';
import type { Unit } from './evidence.ts';
import { telling, type Mark } from './marks.ts';
import type { Matcher } from './matcher.ts';
import { violation, type Violation } from './violation.ts';

/** What a reply has to do, besides being true. */
export interface Requirements {
  stance: Stance;
  /** Entities that it has to name. */
  entities: Entity[];
}

export function checkStance(words: Word[], { stance }: Requirements, { language }: Knowledge): Violation[] {
  const verdict = leadingVerdict(words, language);
  const allowed = { yes: ['yes', 'fit'], no: ['no', 'not-fit'] };
  return verdict && !allowed[verdict].includes(stance) ? [violation('stance', words.slice(0, 1))] : [];
}

/** Where no plan has fixed the stance: "Yes" is unsupported if the source lists others of the kind, but not the one asked for. */
export function checkYes(
  words: Word[],
  asked: Mark[],
  units: Unit[],
  likeness: Matcher,
  language: Language,
): Violation[] {
  if (leadingVerdict(words, language) !== 'yes') return [];
  const held = units.flatMap(({ marks }) => marks);
  const heldWords = units.flatMap(({ clauses }) => clauses.flatMap((clause) => clause.words));
  const hasSibling = ({ key }: Mark): boolean =>
    held.some((other) => language.kinds(other.key).some((kind) => language.kinds(key).includes(kind)));
  const isHeld = (mark: Mark): boolean =>
    held.some((other) => likeness.same(mark, other)) || spelledOut(mark.word, heldWords).length > 0;
  const specific = asked.filter(hasSibling);
  return specific.length > 0 && !specific.some(isHeld) ? [violation('stance', words.slice(0, 1))] : [];
}

export function checkEntities(said: Mark[], { entities }: Requirements): Violation[] {
  const unnamed = entities.filter(({ id }) => !said.some(({ kind, key }) => kind === 'entity' && key === id));
  return unnamed.length > 0
    ? [
        violation(
          'entity',
          unnamed.map(({ name }) => ({ text: name })),
        ),
      ]
    : [];
}

/** The kinds of value that a question can ask for. */
const VALUES: Partial<Record<Aspect, (quantity: Quantity) => boolean>> = {
  price: isMoney,
  duration: isDuration,
  hours: ({ unit }) => unit === 'clock',
  count: () => true,
};

/** A true sentence is an answer only if it comes from where the question points, and tells what the question does not. */
export function checkAnswers(question: Word[], said: Mark[], used: Unit[], checking: CheckContext): Violation[] {
  const { asked, evidence, likeness, language } = checking;
  const among = (marks: Mark[]) => (held: Mark) =>
    marks.some((mark) => likeness.close({ ...mark, negated: false }, held));
  const own = ({ marks, key }: Unit): Mark[] => telling(marks).filter((mark) => !mark.borrowed && !key?.includes(mark));
  const rested = used.length > 0 ? used : evidence.units;

  const granted = rested.flatMap(({ context }) => context);
  const sharedWith = (units: Unit[]): Mark[] =>
    telling(asked).filter((mark) => !among(granted)(mark) && units.flatMap(own).some(among([mark])));
  const [closest = []] = evidence.units.map((unit) => sharedWith([unit])).sort((a, b) => b.length - a.length);
  if (sharedWith(rested).length * 2 < closest.length) return [violation('question', closest)];
  // "It runs on version 7" is true, and no answer to whether it runs on 8.
  const named = sharedWith(rested).filter((mark) => !likeness.isOrdinary(mark));
  if (named.length > 0 && !said.some(among(named))) return [violation('question', named)];

  const values = Object.entries(VALUES).flatMap(([aspect, isValue]) =>
    language.aspects[aspect as Aspect].cues.test(question)
      ? evidence.units.flatMap(own).filter(({ quantity }) => quantity && isValue(quantity))
      : [],
  );
  if (values.length > 0 && !said.some(({ quantity }) => quantity)) return [violation('incomplete', values.slice(0, 1))];
  // The question, turned into a statement, is a yes. Only a sentence that says no more than that may give it.
  const news = rested.flatMap(own).filter((held) => !among(asked)(held));
  return news.length > 0 && !news.some(among(said)) ? [violation('incomplete', news)] : [];
}
