import type { Done, Sentence } from '../../../core/gateway/research-protocol.ts';
import { localeFor } from '../../../core/language/locale.ts';
import { unique } from '../../../core/language/text/text.ts';
import { NOTICES } from '../data/notices.ts';
import type { Checker, Ground } from './checker.ts';
import { SENTENCES } from './draft.ts';

export interface Findings {
  facts: Ground[];
  /** The writer's. None if it declined, and absent if its words did not pass. */
  written?: Sentence[];
  results: number;
  searchFailed: boolean;
  simulated: boolean;
}

/** The mark goes before the full stop, so that a sentence keeps its citations however the text is split. */
function withMarks({ text, cites }: Sentence): string {
  const marks = cites.map((n) => `[${n}]`).join('');
  return marks ? text.replace(/[.!?…。！？]*$/, (stop) => ` ${marks}${stop || '.'}`) : text;
}

/** The answer as it is shown. Only cited facts come back, numbered as the text first cites them. */
export function reportOf(findings: Findings, checker: Checker): Omit<Done, 'totals'> {
  const { facts, written, results, searchFailed, simulated } = findings;
  const words = NOTICES[localeFor([checker.code])];
  const said = written ?? facts.slice(0, SENTENCES.most).map(({ text }, at) => ({ text, cites: [at + 1] }));
  const cited = unique(said.flatMap(({ cites }) => cites));
  const isBlind = searchFailed && results === 0;
  const notices = [
    said.some(({ text }) => checker.isFirstPerson(text)) && words.theirVoice,
    said.length === 0 && !isBlind && words.unanswered,
    searchFailed && (isBlind ? words.noSearch : words.searchFailed),
    simulated && words.simulated,
  ];
  const sentences = [
    ...said.map(({ text, cites }) => ({ text, cites: cites.map((place) => cited.indexOf(place) + 1) })),
    ...notices.flatMap((text) => (text ? [{ text, cites: [] }] : [])),
  ];
  return {
    event: 'done',
    kind: 'web',
    answer: sentences.map(withMarks).join(' '),
    sentences,
    citations: cited
      .flatMap((place) => facts[place - 1] ?? [])
      .map(({ result: { title, url }, text }, at) => ({ n: at + 1, title, url, fact: text })),
    outcome: said.length === 0 ? 'unanswered' : written ? 'written' : 'facts',
    searchFailed,
  };
}
