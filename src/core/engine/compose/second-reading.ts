/** A model's second reading of a draft that goes beyond its source's words. It can only veto. */
import type { Knowledge } from '../../knowledge/knowledge.ts';
import { segmentsOf, withContext } from '../../knowledge/units.ts';
import prompts from '../../language/locales/en/prompts.ts';
import { fill, shorten, unique } from '../../language/text/text.ts';
import type { Reason } from '../types/answer.ts';
import type { EvidenceUnit } from '../verify/evidence.ts';
import type { Verification } from '../verify/verifier.ts';
import { explain, fault } from '../verify/violation.ts';
import { callModel, type Calls } from './call.ts';
import type { Task } from './tasks.ts';

const REPLY_TOKENS = 3;
const LONGEST_TEXT = 900;

/** The supporting sentences under their headings, each with the one before it, which it may refer to. */
function textOf(units: EvidenceUnit[], { language }: Knowledge): string {
  const sections = unique(units.map(({ sources }) => sources[0])).map((source) => {
    const own = units.filter(({ sources }) => sources[0] === source);
    const segments = source ? segmentsOf(source, language) : [];
    const numbers = own.flatMap(({ segment }) => {
      if (segment === undefined) return [];
      const isRunning =
        segments[segment]?.kind === 'sentence' && segments[segment - 1]?.group === segments[segment].group;
      return isRunning ? [segment - 1, segment] : segment;
    });
    const lines = [
      ...withContext(numbers, segments).map((number) => segments[number]?.text),
      ...own.flatMap(({ segment, text }) => (segment === undefined ? text : [])),
    ];
    return [source?.title ?? [], lines.join(' ')].flat().join(': ');
  });
  return shorten(sections.join('\n'), LONGEST_TEXT);
}

/** Asks the model one of the two questions of a second reading. Undefined if it gave neither yes nor no in time. */
export async function askAbout(
  about: 'answers' | 'adds',
  values: Record<'text' | 'question' | 'draft', string>,
  calls: Calls,
  { language }: Knowledge,
): Promise<boolean | undefined> {
  const { yes, no, [about]: template } = prompts.secondReading;
  const messages = [{ role: 'user' as const, content: fill(template, values) }];
  const reply = await callModel(
    'second reading',
    { messages, opening: '', maxTokens: REPLY_TOKENS, sentences: 1 },
    calls,
    language,
  );
  const word = /\p{L}+/u.exec(reply?.trace.text ?? '')?.[0].toLowerCase();
  return word === yes ? true : word === no ? false : undefined;
}

/**
 * The reasons for a veto, if there is one. A draft that takes words from the question may have turned it into a
 * statement, so the model is asked whether the text answers it. Otherwise it is asked whether the draft adds anything.
 */
export async function readAgain(
  { sentences, isFromQuestion }: Verification,
  { question, earlier }: Pick<Task, 'question' | 'earlier'>,
  calls: Calls,
  knowledge: Knowledge,
): Promise<Reason[]> {
  const values = {
    text: textOf(
      sentences.flatMap(({ units }) => units),
      knowledge,
    ),
    question: [earlier ?? [], question].flat().join(' '),
    draft: sentences.map(({ text }) => text).join(' '),
  };
  const said = await askAbout(isFromQuestion ? 'answers' : 'adds', values, calls, knowledge);
  return said === isFromQuestion ? [] : explain([fault('veto')]);
}
