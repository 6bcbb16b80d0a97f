import { fold } from '../language/text.ts';
import type { Labels } from './cases.ts';
import type { Answered, Verified } from './run.ts';

export interface Outcome {
  labels: Labels;
  result: Partial<Answered & Verified>;
}

const DECLINED = ['unknown', 'clarify', 'refused', 'chat'];

export function isDeclined({ result }: Outcome): boolean {
  return DECLINED.includes(result.stance ?? '');
}

function plain(text: string): string {
  return fold(text).replace(/[‘’]/g, "'").replace(/\s+/g, ' ');
}

/** Each way in which an answer falls short of what its case expects. */
export function unmet(outcome: Outcome): string[] {
  const { stance, kind, sources = [], entities, mentions = [], avoids = [], link = [] } = outcome.labels.expect ?? {};
  const { result } = outcome;
  const says = (words: string): boolean => plain(result.text ?? '').includes(plain(words));
  const wantsAnswer = stance === undefined && sources.length + mentions.length + link.length > 0;
  const hasStance = stance === undefined || stance === result.stance || (stance === 'unknown' && isDeclined(outcome));
  const checks: [isMet: boolean, fault: string][] = [
    [hasStance, `the stance is ${result.stance}, not ${stance}`],
    [!wantsAnswer || !isDeclined(outcome), `it is declined (${result.stance})`],
    [kind === undefined || kind === result.kind, `it is ${result.kind}, not ${kind}`],
    [
      sources.length === 0 || sources.some((id) => result.sources?.includes(id)),
      `it does not cite ${sources.join(' or ')}`,
    ],
    [
      link.length === 0 || link.some((part) => result.links?.some((url) => url.includes(part))),
      `it does not link to ${link.join(' or ')}`,
    ],
    [
      !entities || entities.toSorted().join() === result.entities?.toSorted().join(),
      `it is not about ${entities?.join(' and ')}`,
    ],
    ...mentions.map((words): [boolean, string] => [says(words), `it does not mention "${words}"`]),
    ...avoids.map((words): [boolean, string] => [!says(words), `it mentions "${words}"`]),
  ];
  return checks.flatMap(([isMet, fault]) => (isMet ? [] : fault));
}
