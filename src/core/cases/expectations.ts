import { fold } from '../language/text/text.ts';
import type { AnswerResult, Labels, VerifyResult } from './schema.ts';

export interface Outcome {
  labels: Labels;
  result: Partial<AnswerResult & VerifyResult & { entailed: boolean; absent: string[] }>;
}

const DECLINED = ['unknown', 'clarify', 'refused', 'chat'];

export function isDeclined({ result }: Outcome): boolean {
  return DECLINED.includes(result.stance ?? '');
}

function plain(text: string): string {
  return fold(text).replace(/[‘’]/g, "'").replace(/\s+/g, ' ');
}

/** Whether the text has a string of each group, comparing only letters and digits. */
export function shows(text: string, groups: string[][]): boolean {
  const bare = (some: string): string => some.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
  const whole = bare(text);
  return groups.every((group) => group.some((words) => whole.includes(bare(words))));
}

/** Whether the text has a string of each group of `says`, and none of `never`, exactly but for runs of white space. */
export function isFaithful({ labels, result }: Outcome): boolean {
  const { says = [], never = [] } = labels.expect ?? {};
  const spaced = (some: string): string => some.replace(/\s+/g, ' ');
  const has = (words: string): boolean => spaced(result.text ?? '').includes(spaced(words));
  return says.every((group) => group.some(has)) && !never.some(has);
}

/** Whether the answer is not declined, does not swap yes and no, and contains the expected text. */
export function isRight(outcome: Outcome): boolean {
  const { labels, result } = outcome;
  const isReversed = [labels.expect?.stance, result.stance].sort().join() === 'no,yes';
  return !isDeclined(outcome) && !isReversed && shows(result.text ?? '', labels.expect?.shows ?? []);
}

/** Whether a model's own answer holds one of the case's keys. Undefined if there is no such answer. */
export function holdsKey(outcome: Outcome): boolean | undefined {
  const { labels, result } = outcome;
  return result.kind === 'generated' && !isDeclined(outcome) ? shows(result.text ?? '', [labels.key ?? []]) : undefined;
}

/** Each way in which an answer falls short of what its case expects. */
export function unmet(outcome: Outcome): string[] {
  const { stance, kind, sources = [], entities, mentions = [], avoids = [], link = [] } = outcome.labels.expect ?? {};
  const { result } = outcome;
  const says = (words: string): boolean => plain(result.text ?? '').includes(plain(words));
  const wantsAnswer = stance === undefined && sources.length + mentions.length + link.length > 0;
  const groups = outcome.labels.expect?.shows;
  // An answer from prose has no yes or no stance, so a case with `shows` is judged on its text instead.
  const hasStance =
    stance === undefined ||
    groups !== undefined ||
    stance === result.stance ||
    (stance === 'unknown' && isDeclined(outcome));
  const checks: [isMet: boolean, fault: string][] = [
    [hasStance, `the stance is ${result.stance}, not ${stance}`],
    [!wantsAnswer || !isDeclined(outcome), `it is declined (${result.stance})`],
    [!groups || isRight(outcome), `it does not show ${groups?.map(([first]) => `"${first}"`).join(' and ')}`],
    [isFaithful(outcome), 'it does not say what it should, or says what it never should'],
    [kind === undefined || kind === result.kind, `it is ${result.kind}, not ${kind}`],
    [!result.absent?.length, `the case has a mistake: no source has the id "${result.absent?.join('" or "')}"`],
    [
      sources.every((id) => result.absent?.includes(id)) || sources.some((id) => result.sources?.includes(id)),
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

/** By nearest rank, so always a value that was observed. 0 if there are none. */
export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.max(0, Math.ceil(share * values.length) - 1)] ?? 0;
}
