import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { Entity } from '../../knowledge/schema.ts';
import { spelledOut } from '../../language/abbreviation.ts';
import { leadingVerdict } from '../../language/clauses.ts';
import type { Language } from '../../language/language.ts';
import type { Word } from '../../language/words.ts';
import type { Stance } from '../answer.ts';
import type { Unit } from './evidence.ts';
import { fault, type Fault } from './fault.ts';
import type { Likeness } from './likeness.ts';
import { telling, type Mark } from './marks.ts';

/** What a reply has to do, besides being true. */
export interface Duty {
  stance: Stance;
  /** Entities that it has to name. */
  entities: Entity[];
}

export function checkStance(words: Word[], { stance }: Duty, { language }: Knowledge): Fault[] {
  const verdict = leadingVerdict(words, language);
  const allowed = { yes: ['yes', 'fit'], no: ['no', 'not-fit'] };
  return verdict && !allowed[verdict].includes(stance) ? [fault('stance', words.slice(0, 1))] : [];
}

/** Where no plan has fixed the stance: "Yes" is unsupported if the source lists others of the kind, but not the one asked for. */
export function checkYes(words: Word[], asked: Mark[], units: Unit[], likeness: Likeness, language: Language): Fault[] {
  if (leadingVerdict(words, language) !== 'yes') return [];
  const held = units.flatMap(({ marks }) => marks);
  const heldWords = units.flatMap(({ clauses }) => clauses.flatMap((clause) => clause.words));
  const hasSibling = ({ key }: Mark): boolean =>
    held.some((other) => language.kinds(other.key).some((kind) => language.kinds(key).includes(kind)));
  const isHeld = (mark: Mark): boolean =>
    held.some((other) => likeness.same(mark, other)) || spelledOut(mark.word, heldWords).length > 0;
  const specific = asked.filter(hasSibling);
  return specific.length > 0 && !specific.some(isHeld) ? [fault('stance', words.slice(0, 1))] : [];
}

export function checkEntities(said: Mark[], { entities }: Duty): Fault[] {
  const unnamed = entities.filter(({ id }) => !said.some(({ kind, key }) => kind === 'entity' && key === id));
  return unnamed.length > 0
    ? [
        fault(
          'entity',
          unnamed.map(({ name }) => ({ text: name })),
        ),
      ]
    : [];
}

/** A reply keeps at least this share of what the sentence that it rests on adds to the question. */
const LEAST_KEPT = 0.5;
const MOST_FIGURES_IN_A_PHRASE = 2;

/** A reply takes up what the question and the source share, and gives what the source adds to that. */
export function checkAnswers(
  said: Mark[],
  asked: Mark[],
  used: Unit[],
  all: Unit[],
  { stance }: Duty,
  likeness: Likeness,
): Fault[] {
  const among = (marks: Mark[]) => (held: Mark) =>
    marks.some((mark) => likeness.close({ ...mark, negated: false }, held));
  const own = (unit: Unit): Mark[] =>
    unit.clauses.flatMap(({ marks }) => marks).filter((mark) => !mark.borrowed && !unit.key?.includes(mark));
  const shared = telling(all.flatMap(own)).filter(among(asked));
  if (shared.length > 0 && !shared.some(among(said))) return [fault('question', shared)];
  // "Yes, it runs on version 7" is true, and no answer to whether it runs on 8.
  const isIn = (marks: Mark[], held: Mark): boolean =>
    marks.some((mark) => mark.key === held.key || (mark.kind === 'number' && likeness.same(mark, held)));
  const unsaid = shared.filter(
    (held) => (held.kind === 'number' || held.word.name) && isIn(asked, held) && !isIn(said, held),
  );
  if (stance === 'yes' && unsaid.length > 0) return [fault('question', unsaid)];

  const rested = used.length > 0 ? used : all;
  const isNews = (held: Mark, unit: Unit): boolean =>
    !among(asked)(held) && !(held.kind === 'entity' && held.key === unit.owner?.id);
  const news = rested.flatMap((unit) => own(unit).filter((held) => isNews(held, unit)));
  const left = news.filter((held) => !among(said)(held));
  // A yes or no is an answer already, and needs only the figures that go with it.
  const isSettled = (stance === 'yes' || stance === 'no') && shared.length > 0;
  const figures = (marks: Mark[]): Mark[] => marks.filter(({ kind }) => kind === 'number');
  const isFact = rested.some(({ key }) => key);
  if (isSettled && isFact && figures(shared).length > 0) return [];
  // Of a value that is a row of measurements, the figures are the answer, and the rest is labels.
  const isMeasurements = isFact && figures(news).length > MOST_FIGURES_IN_A_PHRASE;
  const needed = isSettled || isMeasurements || left.length <= news.length * (1 - LEAST_KEPT) ? figures(left) : left;
  const isValueCut = !isSettled && isFact && !isMeasurements && left.length > 0;
  return needed.length > 0 || isValueCut ? [fault('incomplete', isValueCut ? left : needed)] : [];
}
