import type { Message, Runtime } from '../src/core/engine/types/runtime.ts';
import type { Knowledge } from '../src/core/knowledge/knowledge.ts';
import { numbersOf, segmentsOf, type Unit } from '../src/core/knowledge/units.ts';
import { sentenceEnds } from '../src/core/language/sentences.ts';
import { contentStems, readWords } from '../src/core/language/words.ts';
import type { Question, TimedAnswer } from './answers.ts';

const PASSAGES = 6;
/** Room for the two sentences that are asked for. A model that runs on is cut here, which favours the baseline. */
const MAX_TOKENS = 64;

/** The top units by BM25. If the page is about an entity, only its sources and site-wide ones count, as in Scout. */
function retrieve({ question, about }: Question, knowledge: Knowledge): Unit[] {
  const { index, language, units } = knowledge;
  const entity = knowledge.entity(about);
  const scope = units.filter(({ source }) => !entity || !source.entity || source.entity === entity);
  const scores = new Map<Unit | undefined, number>();
  for (const term of new Set(contentStems(readWords(question, language)))) {
    const idf = index.idf(term);
    index.visit(term, (at, saturation) => scores.set(units[at], (scores.get(units[at]) ?? 0) + idf * saturation));
  }
  return scope.toSorted((a, b) => (scores.get(b) ?? 0) - (scores.get(a) ?? 0)).slice(0, PASSAGES);
}

function textOf(unit: Unit, { language }: Knowledge): string {
  const { source } = unit;
  if (source.fact) return source.text;
  const segments = segmentsOf(source, language);
  return [source.title ? `${source.title}:` : [], ...numbersOf(unit, language).map((at) => segments[at]?.text)]
    .flat()
    .join(' ');
}

/** The system message comes first and never changes, so the runtime's prompt cache can reuse it. */
function baselinePrompt(asked: Question, knowledge: Knowledge): Message[] {
  const passages = retrieve(asked, knowledge).map((unit) => `- ${textOf(unit, knowledge)}`);
  const subject = knowledge.entity(asked.about)?.name;
  return [
    {
      role: 'system',
      content:
        `You answer visitors' questions for ${knowledge.settings.name}. Use only the context, and reply in one or ` +
        'two sentences. If the context does not hold the answer, say that you do not know.',
    },
    {
      role: 'user',
      content: `Context${subject ? ` on ${subject}` : ''}:\n${passages.join('\n')}\n\nQuestion: ${asked.question}`,
    },
  ];
}

/** The baseline is plain retrieval-augmented generation: one prompt, streamed to the visitor with no checks. */
export async function askBaseline(asked: Question, knowledge: Knowledge, runtime: Runtime): Promise<TimedAnswer> {
  const startedAt = performance.now();
  let firstMs: number | undefined;
  const { text, promptTokens, completionTokens } = await runtime.complete({
    messages: baselinePrompt(asked, knowledge),
    opening: '',
    maxTokens: MAX_TOKENS,
    signal: new AbortController().signal,
    onText(soFar) {
      if (sentenceEnds(soFar, knowledge.language).length > 0) firstMs ??= performance.now() - startedAt;
    },
  });
  const ms = performance.now() - startedAt;
  return { text, firstMs: firstMs ?? ms, ms, calls: 1, promptTokens, completionTokens };
}
