import type { Subject } from '../../knowledge/outline.ts';
import { readWords, writeWords } from '../../language/words.ts';
import { excerptIn } from '../decide/excerpt.ts';
import type { Finding, ToolRequest } from '../decide/finding.ts';
import { isAmong } from '../decide/verdict.ts';
import { matchOf } from '../find/query.ts';
import { keyWords } from '../understand/question.ts';
import { isFirm } from '../understand/subject.ts';

/** A question with at least this cosine to one that the owner has corrected asks the same. */
const MIN_REWORDING_COSINE = 0.6;

/** Applies the owner's corrections: a decline to its own question, and an answer to its rewordings too. */
export async function correction(request: ToolRequest): Promise<Finding | undefined> {
  const { knowledge, question, interpretation, search, retriever } = request;
  const { settings, language } = knowledge;
  const { declined = [], corrected = [] } = settings;
  const keyOf = (text: string): string =>
    readWords(text, language)
      .flatMap((word) => (language.is('neutral', word) ? [] : word.stem))
      .join();
  // A follow-up is corrected together with the words that it takes from the question before.
  const asked = [question.text, writeWords(question.words), `${question.text} ${writeWords(search.earlier)}`].map(
    keyOf,
  );
  if (declined.some((own) => asked.includes(keyOf(own))))
    return { stance: 'unknown', subjects: [], statements: [], cause: 'declined' };

  const { terms, text } = search.needsEarlier ? search.searched : search.query;
  const things = terms.filter(({ light, aside }) => !light && !aside);
  const cosines = await retriever.cosines(
    search.needsEarlier ? text : question.text,
    corrected.map(([own]) => own),
  );
  const ranked = corrected.map(([own, number], at) => {
    const words = keyWords(readWords(own, language), language);
    const stems = new Set(words.map(({ stem }) => stem));
    const isInOtherWords =
      words.length > 0 &&
      words.every((word) => things.some((term) => term.forms.has(word.stem) || isAmong(word, term.words, language)));
    const likeness = asked.includes(keyOf(own)) ? Infinity : Math.max(Number(isInOtherWords), cosines[at] ?? 0);
    return { source: knowledge.sources[number], stems, likeness };
  });
  const [{ source, stems, likeness = 0 } = {}] = ranked.sort((a, b) => b.likeness - a.likeness || 0);
  if (!source || likeness < MIN_REWORDING_COSINE) return undefined;
  await knowledge.load([source]);
  // "The price of parking" is not "prices", if the site speaks of parking somewhere else.
  const covered = new Set([...(stems ?? []), ...knowledge.termsOf(source).all]);
  const isElsewhere = things.some((term) => term.known && matchOf(term, covered) === 0);
  const isAbout = (subject: Subject): boolean =>
    knowledge.sourcesOf(subject).includes(source) ||
    keyWords(readWords(subject.name, language), language).some(({ stem }) => stems?.has(stem));
  const isOfAnother = isFirm(interpretation, language) && !interpretation.subjects.every(isAbout);
  if (likeness < Infinity && (isElsewhere || isOfAnother)) return undefined;
  const subjects = [source.entity ?? knowledge.outline.subjectOf(source) ?? []].flat();
  return { stance: 'stated', subjects, statements: [excerptIn(source, terms, knowledge)], cause: 'phrasing' };
}
