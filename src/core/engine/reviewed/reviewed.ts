import type { Knowledge } from '../../knowledge/knowledge.ts';
import { contentStems, readWords } from '../../language/words.ts';
import type { Reply } from '../compose/reply.ts';
import type { Contract, Statement } from '../contract/contract.ts';

/** The statements that an approved answer may replace. A line of a list is always shown as it is. */
function replaceable({ statements }: Contract): Statement[] {
  return statements.filter(({ item, sources }) => !item && sources.length > 0);
}

/**
 * Whether an approved answer fits this question. One written for "when do you open?" does not answer "when do you
 * close?", so it or its heading must have each word that the question shares with the source sentence.
 */
export function fitsQuestion(
  wording: string,
  { text, sources, excerpt }: Statement,
  question: string,
  { language }: Knowledge,
): boolean {
  const stemsOf = (some = ''): string[] =>
    contentStems(readWords(some, language)).flatMap((stem) =>
      language.isLight(stem) ? [] : [stem, ...language.synonyms(stem)],
    );
  const sourceStems = stemsOf(text);
  const answerStems = [...stemsOf(wording), ...stemsOf(sources[0]?.title)];
  return !excerpt || stemsOf(question).every((stem) => !sourceStems.includes(stem) || answerStems.includes(stem));
}

/**
 * Puts the owner's approved short answers into the reply, and returns whether there were any. They are looked up by the
 * planned statement, not by the question, so they cannot bypass the guard or change the stance.
 */
export function useReviewed(contract: Contract, reply: Reply, knowledge: Knowledge): boolean {
  const used = replaceable(contract).filter((statement) => {
    const sources = statement.sources.map(({ id }) => id);
    // Wording may have been approved for the marked sentence together with its neighbour.
    const isFor = (replaces: string): boolean =>
      statement.excerpt ? replaces.includes(statement.text) : replaces === statement.text;
    const entry = knowledge.settings.reviewed?.find(
      (each) =>
        isFor(each.replaces) &&
        each.sources.join() === sources.join() &&
        fitsQuestion(each.text, statement, statement.question ?? contract.question, knowledge),
    );
    if (entry) reply.fill(statement, [{ text: entry.text, kind: 'reviewed', sources }]);
    return entry !== undefined;
  });
  return used.length > 0;
}
