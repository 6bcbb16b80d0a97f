import type { Done, Sentence } from '../../../core/gateway/research-protocol.ts';
import { ownerWords } from '../../../core/language/owner-words.ts';
import { unique } from '../../../core/language/text/text.ts';
import type { Checker, Evidence } from './checker.ts';
import { SENTENCES } from './draft.ts';

interface Findings {
  facts: Evidence[];
  /** The writer model's sentences. Empty if it declined, and undefined if they failed verification. */
  written?: Sentence[];
  results: number;
  searchFailed: boolean;
  simulated: boolean;
}

/** Citation marks such as [1] go before the full stop, so that sentence splitting keeps them with their sentence. */
function withCitationMarks({ text, cites }: Sentence): string {
  const marks = cites.map((n) => `[${n}]`).join('');
  return marks ? text.replace(/[.!?…。！？]*$/, (stop) => ` ${marks}${stop || '.'}`) : text;
}

/** Builds the final event of a search. It lists only the cited facts, numbered in order of first citation. */
export function reportOf(findings: Findings, checker: Checker): Omit<Done, 'totals'> {
  const { facts, written, results, searchFailed, simulated } = findings;
  const words = ownerWords(checker.code).gateway;
  const body = written ?? facts.slice(0, SENTENCES.most).map(({ text }, at) => ({ text, cites: [at + 1] }));
  const cited = unique(body.flatMap(({ cites }) => cites));
  const isSearchDown = searchFailed && results === 0;
  const notices = [
    body.some(({ text }) => checker.isFirstPerson(text)) && words.theirVoice,
    body.length === 0 && !isSearchDown && words.unanswered,
    searchFailed && (isSearchDown ? words.noSearch : words.searchFailed),
    simulated && words.simulated,
  ];
  const sentences = [
    ...body.map(({ text, cites }) => ({ text, cites: cites.map((place) => cited.indexOf(place) + 1) })),
    ...notices.flatMap((text) => (text ? [{ text, cites: [] }] : [])),
  ];
  return {
    event: 'done',
    kind: 'web',
    answer: sentences.map(withCitationMarks).join(' '),
    sentences,
    citations: cited
      .flatMap((place) => facts[place - 1] ?? [])
      .map(({ result: { title, url }, text }, at) => ({ n: at + 1, title, url, fact: text })),
    outcome: body.length === 0 ? 'unanswered' : written ? 'written' : 'facts',
    searchFailed,
  };
}
