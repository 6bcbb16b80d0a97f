import type { Knowledge } from '../../knowledge/knowledge.ts';
import { contentStems, readWords } from '../../language/words.ts';
import type { Reply } from '../compose/reply.ts';
import type { Contract } from '../contract/contract.ts';
import type { Statement } from '../contract/statement.ts';

/** The statements that wording may stand for. A line of a list is shown as it is. */
function wordable({ statements }: Contract): Statement[] {
  return statements.filter(({ item, sources }) => !item && sources.length > 0);
}

/**
 * A short answer tells only part of its sentence. Written for "when do you open?", it is no answer to "when do you
 * close?", so it has to have the question's words that the sentence has and the heading lacks.
 */
export function keepsWhatWasAsked(
  wording: string,
  { text, sources, excerpt }: Statement,
  question: string,
  { language }: Knowledge,
): boolean {
  const stemsOf = (some = ''): string[] =>
    contentStems(readWords(some, language)).flatMap((stem) =>
      language.isLight(stem) ? [] : [stem, ...language.synonyms(stem)],
    );
  const [held, said] = [stemsOf(text), [...stemsOf(wording), ...stemsOf(sources[0]?.title)]];
  return !excerpt || stemsOf(question).every((stem) => !held.includes(stem) || said.includes(stem));
}

/**
 * Gives statements the short answers that the owner approved for them, and says whether there was any. It goes by what
 * the plan decided to say, so the guard and the stance are as they would have been.
 */
export function useReviewed(contract: Contract, reply: Reply, knowledge: Knowledge): boolean {
  const used = wordable(contract).filter((statement) => {
    const sources = statement.sources.map(({ id }) => id);
    // Wording may have been approved for the marked sentence together with its neighbour.
    const isFor = (replaces: string): boolean =>
      statement.excerpt ? replaces.includes(statement.text) : replaces === statement.text;
    const entry = knowledge.settings.reviewed?.find(
      (each) =>
        isFor(each.replaces) &&
        each.sources.join() === sources.join() &&
        keepsWhatWasAsked(each.text, statement, statement.question ?? contract.question, knowledge),
    );
    if (entry) reply.fill(statement, { parts: [{ text: entry.text, kind: 'reviewed', sources }] });
    return entry !== undefined;
  });
  return used.length > 0;
}
