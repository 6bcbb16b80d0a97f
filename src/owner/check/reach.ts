import type { Scout } from '../../core/engine/scout.ts';
import { keyWords } from '../../core/engine/understand/question.ts';
import { PATH_SEPARATOR } from '../../core/knowledge/blocks.ts';
import type { Fault, Locator } from '../../core/knowledge/package-error.ts';
import type { Source } from '../../core/knowledge/sources.ts';
import { questionOf } from '../../core/knowledge/views.ts';
import { readWords } from '../../core/language/words.ts';
import { groupBy, type Places } from './places.ts';

const TOP_K = 3;

/**
 * Finds passages that are not in the top results for their own question or phrasings. A title that is a path of
 * headings is not tested: nobody types "Help › Still have questions?".
 */
export async function unfoundPassages(scout: Scout, places: Places): Promise<Fault[]> {
  const { sources, language } = scout.knowledge;
  const questionsOf = (source: Source): string[] => {
    const own = source.title?.includes(PATH_SEPARATOR) ? [] : (questionOf(source) ?? []);
    return [own, source.phrasings ?? []]
      .flat()
      .filter((text) => keyWords(readWords(text, language), language).length > 0);
  };
  const questions = sources.flatMap((source) => questionsOf(source).map((question) => ({ source, question })));
  const faults: Fault[] = [];
  for (const group of groupBy(questions, ({ source, question }) => `${source.entity?.id} ${question}`)) {
    const { source: { id, entity } = { id: '', entity: undefined }, question = '' } = group[0] ?? {};
    const { retrieved, contract } = await scout.plan(question, { about: entity?.id });
    if (retrieved.slice(0, TOP_K).some((found) => group.some(({ source }) => source === found))) continue;
    const outcome = retrieved[0] ? `it finds "${retrieved[0].id}"` : `the stance is ${contract.stance}`;
    faults.push(
      places.source(
        id,
        `"${id}" is not found by its own question, "${question}": ${outcome}. Add more telling words`,
        'title',
      ),
    );
  }
  return faults;
}

export async function unansweredSuggestions(scout: Scout, settingsFile: Locator): Promise<Fault[]> {
  const faults: Fault[] = [];
  for (const [at, question] of scout.knowledge.settings.suggestions.entries()) {
    const { stance } = (await scout.plan(question)).contract;
    if (stance !== 'unknown' && stance !== 'refused') continue;
    faults.push(
      settingsFile.fault(['suggestions', at], `the suggested question "${question}" gets no answer (${stance})`),
    );
  }
  return faults;
}
