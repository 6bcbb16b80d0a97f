/** Sections that are alike in their words, of which only one is meant. */
import { PATH_SEPARATOR } from '../../knowledge/blocks.ts';
import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { Source } from '../../knowledge/sources.ts';
import { readClaims, readClauses, type Claim } from '../../language/clauses.ts';
import { kindOf } from '../../language/identifiers.ts';
import { readQuantities } from '../../language/quantities.ts';
import { readWords, type Word } from '../../language/words.ts';
import type { Candidate } from './retriever.ts';

const YEAR_MS = 365 * 24 * 3600_000;

const headingOf = ({ title = '' }: Source): string => title.split(PATH_SEPARATOR).at(-1) ?? '';

/**
 * Of sections under one heading, keeps the one on the page that the conversation is about, and the one that is negated
 * as the question is: "What is covered" or "What is not covered".
 */
export function withoutTwins(
  candidates: Candidate[],
  asked: Word[],
  page: Source[],
  { language }: Knowledge,
): Candidate[] {
  const claimsOf = (words: Word[]): Claim[] =>
    readClauses(words, language).flatMap((clause) => readClaims(clause, language));
  const own = claimsOf(asked);
  const rated = candidates.map((candidate) => {
    const { source } = candidate;
    const claims = claimsOf(readWords(headingOf(source), language));
    // The last word is the one that a negation in a heading is about.
    const last = claims.at(-1);
    const isOpposed = own.some(({ stem, negated }) => stem === last?.stem && negated !== last.negated);
    const key = claims.map(({ stem }) => stem).join();
    return { candidate, key, negated: last?.negated, isOpposed, isHere: page.includes(source) };
  });
  return rated
    .filter(
      (each) =>
        !each.key ||
        !rated.some(
          (twin) =>
            twin.key === each.key &&
            twin.candidate.source.entity === each.candidate.source.entity &&
            (twin.negated === each.negated ? twin.isHere && !each.isHere : each.isOpposed),
        ),
    )
    .map(({ candidate }) => candidate);
}

/** Where a source is headed by the identifier that was asked for, or has a row for it, no other source answers. */
export function withIdentifiers(candidates: Candidate[], knowledge: Knowledge): Candidate[] {
  const exact =
    candidates[0]?.terms.flatMap(({ forms, known }) => (known ? [...forms.keys()].filter(kindOf) : [])) ?? [];
  const holders = candidates.filter(({ unit }) => exact.some((term) => knowledge.termsOfUnit(unit).all.has(term)));
  const isKeyed = ({ source, unit }: Candidate): boolean =>
    !!source.fact ||
    source.blocks?.some(({ kind }) => kind === 'table') === true ||
    exact.some((term) => knowledge.termsOfUnit(unit).titles[0]?.has(term));
  return holders.some(isKeyed) ? holders : candidates;
}

/**
 * The page that says today what an old post said then. They share a word of the question that is in the post's title,
 * and the page gives an amount in the same unit, or a later year.
 */
export function successorOf(
  post: Candidate,
  candidates: Candidate[],
  now: Date,
  knowledge: Knowledge,
): Candidate | undefined {
  const { language } = knowledge;
  const { date } = post.source;
  // Some generators date every page, so a date alone does not make a post.
  const isPost = knowledge.outline.posts.has(post.source) || !!post.source.url?.includes(`/${date?.slice(0, 4)}`);
  if (!date || !isPost || now.getTime() - Date.parse(date) < YEAR_MS) return undefined;
  const topics = post.terms.filter(
    ({ light, aspect, forms }) =>
      !light && !aspect && [...forms.keys()].some((form) => knowledge.termsOfUnit(post.unit).titles[0]?.has(form)),
  );
  const amountsIn = ({ source }: Candidate): ReturnType<typeof readQuantities> =>
    readQuantities(readWords(source.text, language), language);
  const units = amountsIn(post).map(({ unit }) => unit);
  return candidates.find(
    (page) =>
      (page.source.date ?? '9') > date &&
      !knowledge.outline.posts.has(page.source) &&
      topics.some(({ forms }) => [...forms.keys()].some((form) => knowledge.termsOfUnit(page.unit).all.has(form))) &&
      amountsIn(page).some(({ unit, value }) =>
        unit ? units.includes(unit) : value > parseInt(date) && value <= now.getFullYear(),
      ),
  );
}
