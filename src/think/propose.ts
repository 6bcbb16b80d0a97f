import { draftPrompt } from '../engine/compose/prompt.ts';
import type { Runtime } from '../engine/runtime.ts';
import type { Scout } from '../engine/scout.ts';
import type { Statement } from '../engine/tools/finding.ts';
import { Verifier } from '../engine/verify/verifier.ts';
import { slug, tidy } from '../import/text.ts';
import { fill } from '../language/text.ts';
import { PROMPTS } from './prompts.ts';
import { readability } from './score.ts';
import { basisOf, type Entry } from './store.ts';
import type { Weak } from './weak.ts';

const CALL_TIMEOUT_S = 120;

/** Why a wording may not stand for a statement. It will serve any question, so it may leave nothing out. */
export async function objections(
  text: string,
  statement: Statement,
  { knowledge, semantics }: Scout,
  cut = false,
): Promise<string[]> {
  const entities = statement.sources.flatMap(({ fact, entity }) => (fact && entity) ?? []);
  const grounds = { question: '', statements: [statement], duty: { stance: 'stated' as const, entities } };
  const { reasons, unused, sentences } = await new Verifier(grounds, knowledge, semantics?.encoder).check(text, {
    cut,
  });
  const { incomplete, unsupported } = knowledge.language.data.prompts.reasons;
  if (reasons.length > 0) return reasons.map(({ message }) => message);
  // The verifier passes over a closing courtesy, which would be stored with the rest.
  if (slug(sentences.map((sentence) => sentence.text).join(' ')) !== slug(text))
    return [fill(unsupported, { words: text })];
  return unused.map((unit) => fill(incomplete, { words: unit.text }));
}

async function draft(prompt: string, { text }: Statement, runtime: Runtime): Promise<{ text: string; cut: boolean }> {
  const reply = await runtime.complete({
    messages: [{ role: 'user', content: prompt }],
    opening: '',
    maxTokens: Math.ceil(text.length / 2) + 40,
    signal: AbortSignal.timeout(CALL_TIMEOUT_S * 1000),
  });
  if (reply.finish === 'abort') throw new Error(`The model did not answer in ${CALL_TIMEOUT_S} s.`);
  return { text: tidy(reply.text).replace(/^["“]([^"“”]*)["”]$/, '$1'), cut: reply.finish === 'length' };
}

async function verifiedCandidates(statement: Statement, scout: Scout, runtime: Runtime): Promise<string[]> {
  const candidates: string[] = [];
  // The engine's own prompt gives a fact as a sentence. Shown "Bun – price: $1", a model may only echo it.
  const own = draftPrompt({ statement, asked: '', duty: { stance: 'stated', entities: [] } }, [], scout.knowledge);
  const styled = PROMPTS.styles.map((style) => fill(PROMPTS.request, { text: statement.text, style }));
  for (const prompt of [own.text, ...styled]) {
    let reply = await draft(prompt, statement, runtime);
    let reasons = await objections(reply.text, statement, scout, reply.cut);
    if (reasons.length > 0) {
      const repair = fill(PROMPTS.repair, { draft: reply.text, reasons: reasons.join(' ') });
      reply = await draft(`${prompt}\n${repair}`, statement, runtime);
      reasons = await objections(reply.text, statement, scout, reply.cut);
    }
    if (reasons.length === 0) candidates.push(reply.text);
  }
  return candidates;
}

/**
 * The best verified wording, or why there is none. The model sees the owner's statement and nothing else. `refused`
 * holds wordings that are not to be proposed again.
 */
export async function propose(
  { id, statement, reason }: Weak,
  scout: Scout,
  runtime: Runtime,
  refused: (text: string) => boolean,
): Promise<Entry | string> {
  const { knowledge } = scout;
  const score = (text: string): number => readability(text, knowledge.language);
  const candidates = await verifiedCandidates(statement, scout, runtime);
  if (candidates.length === 0) return 'no candidate passed the verifier';
  const [best] = candidates
    .filter((text) => slug(text) !== slug(statement.text) && !refused(text))
    .sort((a, b) => score(b) - score(a) || a.length - b.length);
  // Where a visitor disliked the answer, wording that is as good is worth the owner's look.
  const gain = best === undefined ? -1 : score(best) - score(statement.text);
  if (best === undefined || gain < 0 || (gain === 0 && reason !== 'voted down'))
    return 'no new candidate reads better than the source';
  const sources = statement.sources.map((source) => source.id);
  return {
    ...{ id, text: best, replaces: statement.text, sources, basis: basisOf(sources, (each) => knowledge.source(each)) },
    ...{
      reason,
      model: runtime.model || 'unnamed',
      proposed: new Date().toISOString(),
      scores: [score(statement.text), score(best)],
    },
  };
}
