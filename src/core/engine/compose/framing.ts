import { leadingVerdict } from '../../language/clauses.ts';
import { forDrafts } from '../../language/draft-language.ts';
import type { Language } from '../../language/language.ts';
import { splitSentences } from '../../language/sentences.ts';
import { capitalise } from '../../language/text/text.ts';
import { readWords } from '../../language/words.ts';

/** In words. A longer clause that opens as a citation may say something too. */
const LONGEST_CITATION = 12;
/** Up to a comma or colon that is not inside a quoted title. */
const CLAUSE = /(?:["“][^"”]*[^"”,]["”]|.)*?(?:[,:]["”]? |$)/g;

/** The index of the mark that closes a quotation that is open at the start. Nested pairs are the source's own. */
function closingOf(text: string): number | undefined {
  let depth = 1;
  for (const { 0: mark, index } of text.matchAll(/["“”]/g)) {
    const opens = mark === '“' || (mark === '"' && /^[\s([]"\S/.test(` ${text}`.slice(index, index + 3)));
    if ((depth += opens ? 1 : -1) === 0) return index;
  }
  return undefined;
}

/** One paragraph of plain text. Numbered steps and fenced code are left, for the verifier to reject. */
function flatten(draft: string): string {
  return draft
    .replace(/\*\*|(?<!`)`(?!`)/g, '')
    .replace(/([:.,;]?)\s*\n\s*[-*•] +/g, (_, mark: string) => `${mark || ';'} `)
    .replace(/^[-*•] +/, '')
    .replace(/(?<=[\p{L}\p{N})]) *\n(?!\s*$)/gu, '; ')
    .replace(/\s+/g, ' ')
    .trim();
}

/** Takes out each clause that only says where the answer is from: "According to the refund policy, …". */
function withoutCitations(text: string, language: Language): string {
  const sentences = splitSentences(text, language).map((sentence) => {
    const pieces = [...sentence.matchAll(CLAUSE)].flatMap(([piece]) => piece.trim() || []);
    const isCitation = (piece: string): boolean => {
      const words = readWords(piece.replace(/["“][^"”]*["”]/g, ' title '), language);
      return pieces.length > 1 && words.length <= LONGEST_CITATION && forDrafts(language).cues.citation.test(words);
    };
    const kept = pieces
      .filter((piece) => !isCitation(piece))
      .join(' ')
      .replace(/[,:]$/, '.');
    return isCitation(pieces[0] ?? '') ? capitalise(kept) : kept;
  });
  return sentences.join(' ');
}

/**
 * Takes off what a model puts around an answer: "the text says", quotation marks, a closing courtesy and, unless the plan
 * has a verdict, an opening yes or no.
 */
export function stripFraming(draft: string, language: Language, hasVerdict = false): string {
  const flat = withoutCitations(flatten(draft), language);
  const words = readWords(flat, language);
  const verdict = Number(!hasVerdict && leadingVerdict(words, language) !== undefined);
  const [attribution] = forDrafts(language).cues.attribution.find(words.slice(verdict));
  const rest = flat.slice(words[verdict + (attribution?.to ?? 0) - 1]?.end ?? 0).replace(/^(?:[\s,.:;!]|- )+/, '');
  const isQuotation =
    /^["“]/.test(rest) &&
    (attribution !== undefined || closingOf(rest.slice(1)) === rest.replace(/\.$/, '').length - 2);
  const inner = isQuotation ? rest.slice(1).trim() : rest;
  const end = isQuotation ? closingOf(inner) : undefined;
  const text =
    end === undefined
      ? inner
      : inner
          .slice(0, end)
          .replace(/[\s,;:]+$/, '')
          .replace(/(?<=[^.!?…])$/, '.');
  const sentences = splitSentences(text, language).filter(
    (each) => !forDrafts(language).cues.courtesy.test(readWords(each, language)),
  );
  return (verdict || attribution ? capitalise : String)(sentences.join(' '));
}
