import type { Message, Runtime } from '../src/core/engine/types/runtime.ts';
import type { Knowledge } from '../src/core/knowledge/knowledge.ts';
import type { Source } from '../src/core/knowledge/sources.ts';
import { sentenceEnds } from '../src/core/language/sentences.ts';
import { contentStems, readWords } from '../src/core/language/words.ts';
import type { Question, Timed } from './answers.ts';

const PASSAGES = 6;
/** Room for the two sentences that are asked for. A model that runs on is cut here, which favours the baseline. */
const MAX_TOKENS = 64;

/** Like Scout, it looks only among the sources of the page's entity and of the site. */
function retrieve({ question, about }: Question, knowledge: Knowledge): Source[] {
  const { index, language, sources } = knowledge;
  const entity = knowledge.entity(about);
  const scope = entity ? [...knowledge.sourcesOf(entity), ...knowledge.sourcesOf()] : sources;
  const scores = new Map<Source | undefined, number>();
  for (const term of new Set(contentStems(readWords(question, language)))) {
    const idf = index.idf(term);
    index.visit(term, (at, saturation) => scores.set(sources[at], (scores.get(sources[at]) ?? 0) + idf * saturation));
  }
  return scope.toSorted((a, b) => (scores.get(b) ?? 0) - (scores.get(a) ?? 0)).slice(0, PASSAGES);
}

/** The instructions come first and never change, so the runtime's cache spares it reading them again. */
export function baselinePrompt(asked: Question, knowledge: Knowledge): Message[] {
  const passages = retrieve(asked, knowledge).map(({ title, text }) => `- ${title ? `${title} ` : ''}${text}`);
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

/** What a developer would build instead of Scout: one prompt, streamed to the visitor with no checks. */
export async function askBaseline(asked: Question, knowledge: Knowledge, runtime: Runtime): Promise<Timed> {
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
