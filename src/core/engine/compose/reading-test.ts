import test from '../../language/locales/en/reading-test.ts';
import type { Runtime } from '../types/runtime.ts';
import { readingPrompt } from './prompt.ts';

/** Raise it when the test or its prompt changes, so that remembered results lapse. */
export const READING_TEST_VERSION = 1;

export interface ReadingResult {
  passed: boolean;
  /** Up to the first that was wrong. */
  replies: { tests: string; question: string; text: string; isRight: boolean }[];
}

/** Whether a model may be trusted to read: it must give a "no", admit silence, and find a fact. Rejects if stopped. */
export async function takeReadingTest(runtime: Pick<Runtime, 'complete'>, signal: AbortSignal): Promise<ReadingResult> {
  const replies: ReadingResult['replies'] = [];
  for (const { tests, question, right, wrong } of test.questions) {
    const { messages, opening, maxTokens } = readingPrompt(test.sections, { question }, test.site);
    const { text } = await runtime.complete({ messages, opening, maxTokens, signal });
    signal.throwIfAborted();
    const isRight = right.test(text) && !wrong.test(text);
    replies.push({ tests, question, text, isRight });
    if (!isRight) return { passed: false, replies };
  }
  return { passed: true, replies };
}
