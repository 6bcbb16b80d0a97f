import { makePlan } from '../../core/engine/plan/plan.ts';
import type { Scout } from '../../core/engine/scout.ts';
import { unique } from '../../core/language/text/text.ts';
import { groupBy } from '../check/places.ts';
import { currentId } from '../import/snapshot/upgrade.ts';
import { withoutContactDetails, type LogEvent } from './log.ts';
import { groupTopics, type Topic } from './topics.ts';

const SUMMARY_FORMAT = 1;

export interface Summary {
  format: typeof SUMMARY_FORMAT;
  events: number;
  /** What visitors wrote to the owner, newest first. */
  messages: Pick<LogEvent, 'at' | 'email' | 'message'>[];
  /** What the package still lacks, most asked first. */
  topics: Topic[];
  /** The questions that went unanswered, and that the package answers now. */
  answeredSince: { question: string; answer: string }[];
  /** The sources of the answers that were voted down. */
  disliked: { source: string; down: number; up: number; questions: string[] }[];
}

const DECLINED = ['unknown', 'clarify'];

function isGap({ type, vote, stance, sources }: LogEvent): boolean {
  return type === 'unanswered' ? stance !== 'refused' : vote === 'down' && stance !== 'refused' && !sources?.length;
}

export async function summarise(events: LogEvent[], { knowledge, semantics }: Scout): Promise<Summary> {
  const lacking: string[] = [];
  const answeredSince: Summary['answeredSince'] = [];
  const gaps = events.filter((event) => event.question && isGap(event));
  for (const same of groupBy(gaps, ({ question, about }) => `${about} ${question}`)) {
    const { question = '', about } = same[0] ?? {};
    const plan = await makePlan(withoutContactDetails(question), knowledge, { about: about ?? undefined, semantics });
    // The owner has seen it, and chosen to give no answer.
    if (plan.cause === 'declined') continue;
    const { stance, statements } = plan.contract;
    // Voting down an "I don't know" logs a second event for the same question, which must not be counted twice.
    const unanswered = same.filter(({ type }) => type === 'unanswered');
    const answer = statements[0]?.text;
    if (answer && !DECLINED.includes(stance)) answeredSince.push({ question, answer });
    else lacking.push(...(unanswered.length > 0 ? unanswered : same).map(() => question));
  }
  const votes = events.flatMap((event) =>
    event.vote && event.sources?.[0] ? { ...event, source: currentId(event.sources[0], knowledge) } : [],
  );
  const disliked = groupBy(votes, ({ source }) => source).map((group) => {
    const down = group.filter(({ vote }) => vote === 'down');
    return {
      source: group[0]?.source ?? '',
      down: down.length,
      up: group.length - down.length,
      questions: unique(down.map(({ question }) => question)),
    };
  });
  return {
    format: SUMMARY_FORMAT,
    events: events.length,
    messages: events.flatMap(({ at, email, message }) => (message ? { at, email, message } : [])).reverse(),
    topics: await groupTopics(lacking, knowledge.language, semantics?.encoder),
    answeredSince,
    disliked: disliked
      .filter(({ down, source }) => down > 0 && knowledge.source(source))
      .sort((a, b) => b.down - a.down),
  };
}
