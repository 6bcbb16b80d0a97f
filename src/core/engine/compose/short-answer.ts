import type { Knowledge } from '../../knowledge/knowledge.ts';
import { leadingVerdict } from '../../language/clauses.ts';
import type { Language } from '../../language/language.ts';
import { capitalise, unique } from '../../language/text/text.ts';
import { contentStems, readWords } from '../../language/words.ts';
import type { AnswerPart, Reason } from '../types/answer.ts';
import type { Encoder, Reranker } from '../types/runtime.ts';
import { Verifier, type Verification } from '../verify/verifier.ts';
import { explain, violation } from '../verify/violation.ts';
import { relevanceFor } from './relevance.ts';
import type { Task } from './tasks.ts';

/** A model's verified words. */
export interface ShortAnswer {
  parts: AnswerPart[];
  /** The excerpt's segments that support them. */
  marked?: number[];
}

/** Whichever of the search models have loaded. */
export interface SearchModels {
  encoder?: Encoder;
  reranker?: Reranker;
}

export interface CheckedDraft {
  reasons: Reason[];
  answer?: ShortAnswer;
  /** No more text could make it pass. */
  hopeless: boolean;
}

/** The index of the mark that closes the forced opening's quotation. Nested pairs are the source's own. */
function closingOf(text: string): number | undefined {
  let depth = 1;
  for (const { 0: mark, index } of text.matchAll(/["“”]/g)) {
    const opens = mark === '“' || (mark === '"' && /^[\s([]"\S/.test(` ${text}`.slice(index, index + 3)));
    if ((depth += opens ? 1 : -1) === 0) return index;
  }
  return undefined;
}

/** Strips what a model puts around an answer: "the text says", quotation marks, and a yes or no that the plan lacks. */
function stripFraming(draft: string, { requirements }: Task, language: Language): { text: string; isClosed: boolean } {
  const words = readWords(draft, language);
  const verdict = Number(requirements.stance === 'stated' && leadingVerdict(words, language) !== undefined);
  const [attribution] = language.cues.attribution.find(words.slice(verdict));
  const rest = draft.slice(words[verdict + (attribution?.to ?? 0) - 1]?.end ?? 0).replace(/^(?:[\s,.:;!]|- )+/, '');
  const quoted = attribution || /["”]\.?$/.test(rest) ? rest.replace(/^["“]\s*/, '') : rest;
  const end = closingOf(quoted);
  const text =
    end === undefined
      ? quoted
      : quoted
          .slice(0, end)
          .replace(/[\s,;:]+$/, '')
          .replace(/(?<=[^.!?…])$/, '.');
  return { text: capitalise(text), isClosed: end !== undefined };
}

/**
 * Cuts off a trailing clause such as ", which makes it ideal for…", since the draft may pass without it. Undefined if
 * there is none, or if only that clause has a word of the question.
 */
function upToLastClause(draft: string, question: string, language: Language): string | undefined {
  const words = readWords(draft, language);
  const at = words.findLastIndex(
    (word) => word.before === ', ' && (language.is('questionWords', word) || language.is('clauseBreaks', word)),
  );
  const opener = words[at];
  const [asked, kept] = [contentStems(readWords(question, language)), contentStems(words.slice(0, at))];
  const isAnswerCut = contentStems(words.slice(at)).some((stem) => asked.includes(stem) && !kept.includes(stem));
  return opener && !isAnswerCut ? `${draft.slice(0, opener.start - opener.before.length)}.` : undefined;
}

function answerOf({ sentences, limits }: Verification): ShortAnswer {
  const part =
    (kind: AnswerPart['kind']) =>
    (each: { text: string; sources: { id: string }[] }): AnswerPart => ({
      text: each.text,
      kind,
      sources: each.sources.map(({ id }) => id),
    });
  const marked = unique(
    [...sentences.flatMap(({ units }) => units), ...limits].flatMap(({ segment }) => segment ?? []),
  );
  return {
    parts: [...sentences.map(part('generated')), ...limits.map(part('quoted'))],
    ...(marked.length > 0 && { marked: marked.sort((a, b) => a - b) }),
  };
}

/**
 * Checks a task's drafts against the whole excerpt, however little of it the model read. `cut`: it ran out of tokens.
 */
export function draftCheckerFor(
  task: Task,
  knowledge: Knowledge,
  { encoder, reranker }: SearchModels = {},
): (draft: string, cut: boolean) => Promise<CheckedDraft> {
  const { question, statement, requirements } = task;
  const verifier = new Verifier({ question, statements: [statement], requirements }, knowledge, encoder);
  const isRelevant = relevanceFor(task, knowledge, reranker);
  return async (draft, cut) => {
    const { text, isClosed } = stripFraming(draft.replace(/\s+/g, ' '), task, knowledge.language);
    const checked = await verifier.check(text, { cut: cut && !isClosed });
    const { reasons, hopeless } = checked;
    const start = hopeless && upToLastClause(text, question, knowledge.language);
    const passed = start ? await verifier.check(start) : checked;
    const answer = passed.reasons.length === 0 ? answerOf(passed) : undefined;
    const isIrrelevant = answer && !(await isRelevant(answer.parts.map((part) => part.text).join(' ')));
    return {
      reasons: isIrrelevant ? explain([violation('question', [{ text: question }])], knowledge.language) : reasons,
      hopeless: hopeless || isClosed,
      answer: isIrrelevant ? undefined : answer,
    };
  };
}
