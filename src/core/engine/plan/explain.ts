/**
 * Explains a plan to the owner. It imports only types, so that it shares no chunk with the code that visitors fetch.
 */
import type { Word } from '../../language/words.ts';
import type { Explanation } from '../types/answer.ts';
import type { Plan } from './plan.ts';

const MAX_SHOWN = 5;
const RANKERS = {
  words: 'words alone',
  encoder: 'words and meaning',
  reranker: 'words and meaning, then read closely',
};

const quoted = (words: Word[]): string => `“${words.map(({ text }) => text).join(' ')}”`;
const percent = (share: number): string => `${Math.round(share * 100)}%`;

function readingOf({ search, contract }: Plan): string[] {
  if (!search) return [];
  const terms = search.query.terms.filter(({ light }) => !light);
  const list = (some: typeof terms): string => some.map(({ words }) => quoted(words)).join(', ');
  const unknown = terms.filter(({ known }) => !known);
  const lines = [
    terms.length > 0 && `Searched by ${RANKERS[search.ranker]} for ${list(terms)}.`,
    unknown.length > 0 && `No page has ${list(unknown)}.`,
    contract.entities.length > 0 && `Taken to be about ${contract.entities.map(({ name }) => name).join(' and ')}.`,
    contract.polar && 'Read as a yes-or-no question.',
    search.earlier.length > 0
      ? `Read as a follow-up, with ${quoted(search.earlier)} from the question before.`
      : 'Read as a question of its own, not a follow-up.',
  ];
  return lines.filter((line) => typeof line === 'string');
}

function reasonOf({ contract: { stance, related = [] }, search, confidence, cause }: Plan): string {
  const sureness = `Scout is ${percent(confidence?.value ?? 0)} sure of the first section`;
  const instead = related.length > 0 ? 'so it lists those that may help' : 'and nothing is near enough to list';
  if (stance === 'refused')
    return 'Refused before any search: it is too long, gives instructions, or asks for something private or made up.';
  if (stance === 'chat') return 'Taken for small talk, so nothing was searched.';
  if (stance === 'clarify')
    return 'Several things fit it about equally, or it names none, so Scout asks which is meant.';
  if (!search)
    return 'The message holds several questions or needs, each answered on its own. Ask one alone to see why.';
  switch (cause) {
    case 'declined':
      return 'Declined, since you have said that this question should be.';
    case 'phrasing':
      return 'Answered, since this is the section’s own question, one of its phrasings, or a question that you corrected.';
    case 'near-miss':
      return 'Declined, since the first section says what was asked, but of something else.';
    case 'search':
      if (search.candidates.length === 0) return 'Declined, since no section has any of its words.';
      return stance === 'unknown' ? `Declined: ${sureness}. That is too little, ${instead}.` : `Answered: ${sureness}.`;
    default:
      return stance === 'unknown'
        ? 'Declined, since the facts do not say.'
        : `Worked out from your facts, your site’s outline or its card, by the “${cause}” tool.`;
  }
}

export function explain(plan: Plan): Explanation {
  const { search, contract } = plan;
  const shown = contract.statements.flatMap(({ sources }) => sources);
  const candidates = (search?.candidates ?? [])
    .filter(({ source }, at, all) => all.findIndex((other) => other.source === source) === at)
    .slice(0, MAX_SHOWN)
    .map(({ source, score }) => ({
      id: source.id,
      title: source.fact ? source.text : (source.title ?? source.entity?.name ?? source.text.slice(0, 60)),
      url: source.url,
      score: Math.round(score * 10) / 10,
      isShown: shown.includes(source),
    }));
  return {
    asked:
      search && [contract.question, ...(search.needsEarlier ? search.earlier.map(({ text }) => text) : [])].join(' '),
    isFollowUp: !!search?.needsEarlier,
    reading: readingOf(plan),
    candidates,
    reason: reasonOf(plan),
  };
}
