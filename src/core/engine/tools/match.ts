import { PATH_SEPARATOR } from '../../knowledge/blocks.ts';
import type { Knowledge } from '../../knowledge/knowledge.ts';
import { CLEAR_SHARE } from '../../knowledge/names.ts';
import type { Entity } from '../../knowledge/schema.ts';
import type { Source } from '../../knowledge/sources.ts';
import { isMoney, readQuantities } from '../../language/quantities.ts';
import { capitalise, enumerate, fill, shorten } from '../../language/text/text.ts';
import { readWords, writeWords, type Word } from '../../language/words.ts';
import type { Statement } from '../contract/contract.ts';
import type { Finding } from '../decide/finding.ts';
import { factFor, readBound, withinBound, type FactSource } from '../find/facts.ts';
import { makeQuery, type Term } from '../find/query.ts';
import type { Need } from '../understand/needs.ts';
import { keyWords } from '../understand/question.ts';
import { correct } from '../understand/spelling.ts';
import { attestations, sourcesOfFacet } from './evidence.ts';

const MAX_NAMED = 4;
const LONGEST_NEED = 40;

/** "20 seats" is met by "seats: 50". */
async function sourceWithEnough(
  option: Word[],
  terms: Term[],
  knowledge: Knowledge,
  among?: Source[],
): Promise<Source | undefined> {
  const [quantity] = readQuantities(option, knowledge.language);
  if (!quantity || isMoney(quantity)) return undefined;
  const named = terms.filter(
    ({ words }) => !option.slice(quantity.from, quantity.to).some(({ start }) => start === words[0]?.start),
  );
  const bound = readBound(option, knowledge).bound ?? { side: 'over', quantity, isInclusive: true };
  const found = await attestations(named, knowledge, among);
  return found.find(({ source }) => source.fact && withinBound(source as FactSource, bound, knowledge))?.source;
}

/** A source that meets one alternative of a need; else, for a need in many words, one that has its rarest. */
async function sourceFor(
  option: Word[],
  subject: Entity | undefined,
  knowledge: Knowledge,
): Promise<{ source?: Source; near?: Source }> {
  const { language, names } = knowledge;
  const { bound } = readBound(option, knowledge);
  const price = subject && bound && isMoney(bound.quantity) && factFor(subject, 'price', knowledge);
  if (price) return { source: withinBound(price, bound, knowledge) ? price : undefined };

  const among = subject && [...knowledge.sourcesOf(subject), ...knowledge.sourcesOf()];
  const corrected = option.map((word) => correct(word, knowledge));
  const terms = makeQuery(corrected, [], knowledge).terms.filter((term) => !term.light);
  const affirming = async (some: Term[], sources = among): Promise<Source | undefined> =>
    (await attestations(some, knowledge, sources)).find(({ isDenied }) => !isDenied)?.source;
  // On a person's site only their skills, jobs, studies and projects' tools meet a need. Any other mention is just near it.
  const { outline } = knowledge;
  const facets = ['skills', 'experience', 'education'].flatMap((name) => sourcesOfFacet(name, knowledge));
  const record =
    facets.length > 0
      ? [
          ...facets,
          ...outline.sourcesAt(outline.facet('skills')?.sections ?? []).filter((each) => !outline.posts.has(each)),
        ]
      : among;
  const attested = (await affirming(terms, record)) ?? (await sourceWithEnough(option, terms, knowledge, among));
  const whole = names
    .find(option)
    .find(({ from, to, share }) => share >= CLEAR_SHARE && keyWords(option, language).length <= to - from);
  const [named] = subject ? [] : (whole?.entities ?? []);
  const offered = named && knowledge.sourcesOf(named).find(({ role }) => role !== 'boundary');
  const source = attested?.strength ? attested : (offered ?? attested);
  // A need that is put as a phrase may be met in other words, which code cannot rule out as it can a name.
  const known = terms
    .filter((term) => term.known && /\p{L}/u.test(writeWords(term.words)))
    .sort((a, b) => b.weight - a.weight);
  const isPhrase =
    !subject && (terms.length > 1 || facets.length > 0) && !terms.some((term) => !term.known && term.words[0]?.name);
  return {
    source,
    near:
      source || !isPhrase ? undefined : ((await affirming(known.slice(0, 2))) ?? (await affirming(known.slice(0, 1)))),
  };
}

/** Checks a list of needs against one entity or the whole package, and reports which are met. */
export async function match(needs: Need[], subject: Entity | undefined, knowledge: Knowledge): Promise<Finding> {
  const { templates } = knowledge.language.data;
  const results = [];
  for (const need of needs) {
    const found = await Promise.all(
      need.map(async (option) => ({ option, ...(await sourceFor(option, subject, knowledge)) })),
    );
    const met = found.find(({ source }) => source);
    const written = (met ? [met.option] : need).map(writeWords).join(` ${templates.or} `);
    results.push({
      need: shorten(written, LONGEST_NEED),
      source: met?.source,
      near: found.find(({ near }) => near)?.near,
    });
  }
  await knowledge.load(results.flatMap(({ source }) => source ?? []));
  const met = results.flatMap(({ need, source }) => (source ? [{ need, source }] : []));
  const near = results.flatMap(({ need, source, near }) => (near && !source ? [{ need, source: near }] : []));
  const missing = results.filter(({ source, near }) => !source && !near);
  const stance = met.length === needs.length ? 'fit' : met.length === 0 ? 'not-fit' : 'partial-fit';

  const named = (some: { need: string }[], conjunction: string): string => {
    const rest = some.length > MAX_NAMED ? ` ${fill(templates.others, { count: some.length - MAX_NAMED })}` : '';
    const first = some.slice(0, MAX_NAMED).map(({ need }) => need);
    return rest ? first.join(', ') + rest : enumerate(first, conjunction);
  };
  const { settings } = knowledge;
  const entity = (subject ?? knowledge.entity(settings.persona.subject))?.name ?? settings.name;
  const template = met.length === 0 ? templates.notFit : missing.length === 0 ? templates.fit : templates.partialFit;
  const lead = capitalise(
    fill(template, {
      entity,
      met: named(met, templates.and),
      missing: named(missing.length > 0 ? missing : near, templates.or),
    }),
  );
  const line = (text: string, sources: Source[]): Statement => ({ text, sources, derived: true, item: true });
  const where = ({ entity: owner, title, fact, strength }: Source): string => {
    const text =
      (owner === subject
        ? (fact?.key ?? title)
        : (owner?.name ?? title?.split(PATH_SEPARATOR).slice(-2).join(PATH_SEPARATOR))) ?? entity;
    return strength ? fill(templates.strength, { text, strength }) : text;
  };
  return {
    stance,
    subjects: subject ? [subject] : [],
    absent: missing.map(({ need }) => need),
    statements: [
      { text: lead, sources: met.map(({ source }) => source), derived: true, fixed: true },
      ...met.map(({ need, source }) => line(fill(templates.met, { need, evidence: where(source) }), [source])),
      ...near.map(({ need, source }) => line(fill(templates.near, { need, evidence: where(source) }), [source])),
      ...missing.map(({ need }) => line(fill(templates.missing, { need }), [])),
    ],
  };
}

/** The entity that a list of needs is checked against: one named outside the list, else the page's. */
export function subjectOfNeeds(
  message: string,
  needs: Need[],
  about: Entity | undefined,
  knowledge: Knowledge,
): Entity | undefined {
  const { names, language, settings } = knowledge;
  const entitiesIn = (words: Word[]): Entity[] =>
    names.find(words).flatMap(({ entities, share }) => (share >= CLEAR_SHARE && entities.length === 1 ? entities : []));
  const needed = needs.flat().flatMap(entitiesIn);
  const named = entitiesIn(readWords(message, language)).find((entity) => !needed.includes(entity));
  const subject = named ?? (needed.length > 0 ? undefined : about);
  return subject?.id === settings.persona.subject ? undefined : subject;
}
