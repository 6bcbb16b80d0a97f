import { unique } from '../../language/text.ts';
import { turnsOnUnheard, type Hit } from '../retrieve/score.ts';
import { TUNING } from '../retrieve/tuning.ts';
import { factsOf } from './facts.ts';
import type { Request } from './finding.ts';

const MOST_NEARBY = 2;

/** The source was found, but much of the question is in words that no source has. */
export function isUnsure(hit: Hit, { query }: Request): boolean {
  return !hit.source.phrasings?.length && turnsOnUnheard(query.terms, hit);
}

/** A visitor can tell at a glance whether one of these is what they meant, where code cannot. */
export function nearbyQuestions({ hits, reading, knowledge }: Request): string[] {
  const isNear = ({ margin, cosine, cover }: Hit): boolean =>
    margin >= -TUNING.nearMiss && (cosine === undefined ? cover >= TUNING.closeCover : cosine >= TUNING.nearCosine);
  const isInView = ({ source: { entity } }: Hit): boolean => !entity || reading.entities.includes(entity);
  const titles = hits.filter((hit) => isNear(hit) && isInView(hit)).flatMap(({ source }) => source.title ?? []);
  // A name alone asks for the entity's facts, among which the answer may stand in other words.
  const isNamed = reading.origin === 'named' && !reading.ambiguous && !reading.loose;
  const names = reading.entities
    .filter((entity) => isNamed && factsOf(entity, knowledge).length > 1)
    .map(({ name }) => name);
  return unique([...titles.filter((title) => /[?？]$/.test(title)), ...names]).slice(0, MOST_NEARBY);
}
