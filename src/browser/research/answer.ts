import type { Answer } from '../../core/engine/types/answer.ts';
import type { Done } from '../../core/gateway/research-protocol.ts';

const idOf = (n: number): string => `web:${n}`;

/** Converts a web search's final event to an ordinary `Answer`. */
export function answerOf({ sentences, citations, outcome, totals }: Done): Answer {
  return {
    text: sentences.map(({ text }) => text).join(' '),
    stance: outcome === 'unanswered' ? 'unknown' : 'stated',
    kind: 'web',
    runtime: 'hosted',
    // A page can claim any title, so its host is shown too.
    sources: citations.map(({ n, title, url, fact }) => ({
      id: idOf(n),
      text: fact,
      title: `${title} · ${new URL(url).host}`,
      url,
    })),
    parts: sentences.map(({ text, cites }) => ({
      text,
      kind: cites.length > 0 ? 'web' : 'notice',
      sources: cites.map(idOf),
    })),
    attempts: totals.calls,
    ms: totals.ms,
    trace: { stages: [], drafts: [], runtime: 'hosted' },
  };
}
