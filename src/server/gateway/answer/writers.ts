import type { JudgeContext } from '../../../core/engine/compose/judge.ts';
import { compose } from '../../../core/engine/compose/ladder.ts';
import { estimateTokens } from '../../../core/engine/compose/prompt.ts';
import { taskFor, WIDE_READING } from '../../../core/engine/compose/tasks.ts';
import { quote, type Contract } from '../../../core/engine/contract/contract.ts';
import { MAX_QUOTE } from '../../../core/engine/decide/excerpt.ts';
import { seemsForeign } from '../../../core/engine/hosted/known-words.ts';
import type { AnswerResponse } from '../../../core/engine/hosted/protocol.ts';
import type { AnswerPart, Reason } from '../../../core/engine/types/answer.ts';
import { Verifier } from '../../../core/engine/verify/verifier.ts';
import { explain, fault } from '../../../core/engine/verify/violation.ts';
import type { Knowledge } from '../../../core/knowledge/knowledge.ts';
import { baseLanguage, loadLanguage, type Language } from '../../../core/language/language.ts';
import { splitSentences } from '../../../core/language/sentences.ts';
import { fill, shorten, unique } from '../../../core/language/text/text.ts';
import { CallsExhausted } from '../providers/chain.ts';
import english from '../providers/prompts.ts';
import { checkTranslation, fullText } from './translation.ts';

export type WriterOutput = Pick<AnswerResponse, 'wordings' | 'whole' | 'isUnanswered' | 'boundary'>;

/** Has a model write an answer, and gives only what was verified. */
export type Writer = (context: JudgeContext) => Promise<WriterOutput>;

function unlessExhausted(error: unknown): undefined {
  if (!(error instanceof CallsExhausted)) throw error;
}

/** Climbs the engine's ladder, and returns only the model's part: the browser has the rest. */
export function contractWriter(contract: Contract): Writer {
  return async (context) => {
    let output: WriterOutput = { wordings: [] };
    const task = taskFor(contract, context.knowledge, context.runtime.reads ? WIDE_READING : undefined);
    await compose(
      contract,
      task,
      ({ short, ...rest }) => (output = { ...rest, wordings: short ? [short] : [] }),
      context,
    ).catch(unlessExhausted);
    return output;
  };
}

const CITATION = /\s?\[(\d+(?:\s?,\s?\d+)*)\]/g;
const AFTER_STOP = /([.!?…。！？])((?:\s?\[[\d, ]+\])+)[.。]?/g;

/** Splits a text into sentences and extracts their citations: "It is red. [2]" gives "It is red." and `[2]`. */
export function readCited(text: string, language: Language): { text: string; numbers: number[] }[] {
  return splitSentences(text.replace(AFTER_STOP, '$2$1'), language).map((sentence) => ({
    text: sentence.replace(CITATION, '').trim(),
    numbers: unique([...sentence.matchAll(CITATION)].flatMap(([, list = '']) => list.split(',').map(Number))),
  }));
}

const MAX_SENTENCES = 5;
const MAX_TOKENS = 400;
const prompts = english.wholeSite;
const FIRST_LINE = new RegExp(`^\\W{0,2}${prompts.label}\\W{1,4}([a-z]{2})\\b(?:-\\w+)?\\W*?(?:\\n|\\s|$)`, 'i');

function sitePrompt({ settings, sources }: Knowledge): string {
  const rules = fill(prompts.rules.join('\n'), { name: settings.name, most: MAX_SENTENCES, none: prompts.none });
  return [rules, '', ...sources.map((source, at) => `[${at + 1}] ${fullText(source).replace(/\s+/g, ' ')}`)].join('\n');
}

export function siteTokens(knowledge: Knowledge): number {
  return estimateTokens(sitePrompt(knowledge));
}

/** Verifies a whole-site reply. No reasons and no `whole` means that the model found no source for the question. */
export async function checkWhole(
  reply: string,
  question: string,
  knowledge: Knowledge,
): Promise<{ reasons: Reason[]; whole?: AnswerResponse['whole'] }> {
  const [line = '', declared] = FIRST_LINE.exec(reply) ?? [];
  const code = declared?.toLowerCase();
  const body = reply.slice(line.length).trim();
  if (body.startsWith(prompts.none)) return { reasons: [] };
  // Translations get weaker checks, so the question and the reply must look foreign, whatever the model declares.
  const isTranslated =
    code !== undefined &&
    code !== baseLanguage(knowledge.settings.language) &&
    [question, body].every((text) => seemsForeign(text, knowledge));
  const replyLanguage = isTranslated ? await loadLanguage(code) : knowledge.language;
  const kind = isTranslated ? 'translated' : 'generated';

  const sentences = readCited(body, replyLanguage).slice(0, MAX_SENTENCES);
  const parts: AnswerPart[] = [];
  for (const { text, numbers } of sentences) {
    const sources = numbers.flatMap((number) => knowledge.sources[number - 1] ?? []);
    if (sources.length === 0 || sources.length < numbers.length)
      return { reasons: [{ code: 'citation', message: prompts.uncited }] };
    const input = { question, evidence: sources.map((source) => quote(source)) };
    const reasons = isTranslated
      ? checkTranslation(text, replyLanguage, sources, knowledge)
      : new Verifier(input, knowledge).checkStrictly(text);
    if (reasons.length > 0) return { reasons };
    parts.push({ text, kind, sources: sources.map(({ id }) => id) });
  }
  if (parts.length === 0) return { reasons: explain([fault('empty')]) };

  const sources = unique(parts.flatMap((part) => part.sources))
    .flatMap((id) => knowledge.source(id) ?? [])
    .map(({ id, text, title, entity, url }) => ({
      id,
      text: shorten(text, MAX_QUOTE),
      title: title ?? entity?.name,
      url,
    }));
  return {
    reasons: [],
    whole: { text: parts.map(({ text }) => text).join(' '), stance: 'stated', kind, sources, parts },
  };
}

/** The model gets every source and cites the ones that it uses. Each sentence is verified against its citations. */
export function wholeSiteWriter(question: string): Writer {
  return async ({ knowledge, runtime, signal, drafts }) => {
    const system = { role: 'system' as const, content: sitePrompt(knowledge) };
    let reasons: Reason[] = [];
    do {
      const advice = reasons.length > 0 ? [prompts.retry, ...reasons.map(({ message }) => message)].join(' ') : [];
      const prompt = [question].concat(advice).join('\n\n');
      const messages = [system, { role: 'user' as const, content: prompt }];
      const startedAt = performance.now();
      const reply = await runtime
        .complete({ messages, opening: '', maxTokens: MAX_TOKENS, signal })
        .catch(unlessExhausted);
      if (!reply || reply.finish === 'abort') break;
      const checked = await checkWhole(reply.text, question, knowledge);
      const rung = reasons.length > 0 ? 'repair' : 'draft';
      reasons = checked.reasons;
      drafts.push({ rung, prompt, text: reply.text, reasons, ms: performance.now() - startedAt });
      if (checked.whole) return { wordings: [], whole: checked.whole };
    } while (reasons.length > 0);
    return { wordings: [] };
  };
}
