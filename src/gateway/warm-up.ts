import { replan } from '../engine/hosted/outline.ts';
import { Verifier } from '../engine/verify/verifier.ts';
import { draftPrompt } from '../engine/compose/prompt.ts';
import type { Knowledge } from '../knowledge/knowledge.ts';
import { shorten } from '../language/text.ts';
import { readAsk } from './guard/request.ts';

const MOST_QUESTIONS = 16;
const QUESTION_LENGTH = 100;

/**
 * Takes some questions through the plan and the verifier, with the facts themselves for drafts. A Worker has a second
 * to start in, and 10 ms for a request, which would not do for compiling this code and its patterns.
 */
export async function warmUp(build: string, knowledge: Knowledge): Promise<void> {
  const { sources, settings } = knowledge;
  const step = Math.ceil(sources.length / MOST_QUESTIONS);
  const sampled = sources
    .filter((_, at) => at % step === 0)
    .map(({ title, entity, fact, text }) => title ?? (fact ? `${entity?.name} ${fact.key}?` : text));
  for (const text of [...settings.suggestions.slice(0, MOST_QUESTIONS), ...sampled]) {
    const question = shorten(text, QUESTION_LENGTH);
    const { stance, statements } = await replan(readAsk({ build, question, stance: 'stated', sources: [] }), knowledge);
    const duty = { stance, entities: [] };
    for (const statement of statements.slice(0, 1)) {
      const prompt = draftPrompt({ statement, asked: question, duty }, [], knowledge);
      const verifier = new Verifier({ question, statements: [statement], duty }, knowledge);
      await verifier.check(`${prompt.opening} ${statement.text}`);
    }
  }
}
