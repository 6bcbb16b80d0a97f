import { draftPrompt } from '../engine/compose/prompt.ts';
import { replan } from '../engine/hosted/outline.ts';
import { Verifier } from '../engine/verify/verifier.ts';
import type { Knowledge } from '../knowledge/knowledge.ts';
import { shorten } from '../language/text.ts';
import { readAsk } from './guard/request.ts';

/** Over all of a site's packages. */
const QUESTIONS = 60;
/** A question to a larger package takes longer, so it gets fewer. */
const QUESTIONS_TIMES_SOURCES = 20_000;
const QUESTION_LENGTH = 100;

async function rehearse(build: string, question: string, knowledge: Knowledge): Promise<void> {
  const { stance, statements } = await replan(readAsk({ build, question, stance: 'stated', sources: [] }), knowledge);
  const [statement] = statements;
  if (!statement) return;
  const duty = { stance, entities: [] };
  const { opening } = draftPrompt({ statement, asked: question, duty }, [], knowledge);
  await new Verifier({ question, statements: [statement], duty }, knowledge).check(`${opening} ${statement.text}`);
}

/**
 * Takes some questions through the plan and the verifier, with the facts themselves for drafts. A Worker has a second
 * to start in, and 10 ms for a request, which would not do for compiling this code and its patterns.
 */
export async function warmUp(builds: Map<string, Knowledge>): Promise<void> {
  for (const [build, knowledge] of builds) {
    const { sources, settings } = knowledge;
    const questions = [
      ...settings.suggestions,
      ...sources.map(({ title, entity, fact, text }) => title ?? (fact ? `${entity?.name} ${fact.key}?` : text)),
    ];
    const count = Math.min(QUESTIONS, QUESTIONS_TIMES_SOURCES / sources.length) / builds.size;
    for (let at = 0; at < count; at++) {
      const question = questions[Math.floor((at / count) * questions.length)];
      if (question) await rehearse(build, shorten(question, QUESTION_LENGTH), knowledge);
    }
  }
}
