import type { Source } from '../../knowledge/sources.ts';
import { leadingVerdict } from '../../language/clauses.ts';
import { readWords } from '../../language/words.ts';
import type { Language } from '../../language/language.ts';
import { fill, shorten, unique } from '../../language/text.ts';
import type { Answer, AnswerPart, CitedSource, Kind } from '../answer.ts';
import { sourcesOf, type Contract } from '../contract/contract.ts';
import { MAX_QUOTE } from '../retrieve/excerpt.ts';
import type { Statement } from '../tools/finding.ts';

function cite(source: Source, statements: Statement[]): CitedSource {
  // Of a long passage, the words that were used say more than its start does.
  const used = statements.find(({ sources, derived }) => !derived && sources[0] === source);
  const text = source.text.length > MAX_QUOTE ? (used?.text ?? shorten(source.text, MAX_QUOTE)) : source.text;
  return { id: source.id, text, title: source.title ?? source.entity?.name, url: source.url };
}

/** A fact has no full stop, and would run into the sentence after it. */
function closed(part: AnswerPart, at: number, parts: AnswerPart[]): AnswerPart {
  const runsOn =
    !part.item && parts[at + 1] !== undefined && !parts[at + 1]?.item && !/[.!?…:。！？]["”’]?$/.test(part.text);
  return runsOn ? { ...part, text: `${part.text}.` } : part;
}

/** An answer as it stands: at first all quoted, then with one slot after another in a model's words. */
export class Reply {
  private readonly slots = new Map<Statement | 'notice', AnswerPart[]>();

  constructor(
    private readonly contract: Contract,
    private readonly language: Language,
  ) {
    const { statements, boundary, notice } = contract;
    if (notice) this.slots.set('notice', [{ text: notice, kind: 'notice', sources: [] }]);
    for (const statement of [
      ...statements,
      ...(boundary ? [{ text: boundary.text, sources: [boundary] }] : []),
    ] as Statement[]) {
      const { sources, item, strength } = statement;
      const text = strength
        ? fill(language.data.templates.strength, { text: statement.text, strength })
        : statement.text;
      this.slots.set(statement, [
        { text, kind: 'quoted', sources: sources.map(({ id }) => id), ...(item && { item }) },
      ]);
    }
  }

  fill(slot: Statement | 'notice', parts: AnswerPart[]): void {
    const strength = slot === 'notice' ? undefined : slot.strength;
    const isSaid = !strength || parts.some(({ text }) => text.includes(strength));
    const tag = fill(this.language.data.templates.strength, { text: '', strength: strength ?? '' }).trim();
    this.slots.set(slot, isSaid ? parts : [...parts, { text: tag, kind: 'quoted', sources: parts[0]?.sources ?? [] }]);
  }

  /** A quote's verdict is shown as a label. A model's words have to open with it, or follow it. */
  private missingVerdict(parts: AnswerPart[]): AnswerPart[] {
    const {
      contract: { stance },
      language,
    } = this;
    if ((stance !== 'yes' && stance !== 'no') || !parts.some(({ kind }) => kind === 'generated' || kind === 'reviewed'))
      return [];
    if (leadingVerdict(readWords(parts[0]?.text ?? '', language), language)) return [];
    return [{ text: language.data.templates[stance], kind: 'notice', sources: [] }];
  }

  get content(): Pick<Answer, 'text' | 'stance' | 'kind' | 'sources' | 'parts' | 'table' | 'choices'> {
    const { stance, table, choices, statements } = this.contract;
    const filled = [...this.slots.values()].flat();
    const parts = [...this.missingVerdict(filled), ...filled].map(closed);
    const cited = unique(parts.flatMap(({ sources }) => sources));
    const text = parts.map(
      ({ text: own, item }, at) =>
        (at === 0 ? '' : item || parts[at - 1]?.item ? '\n' : ' ') + (item ? `- ${own}` : own),
    );
    const kind =
      (['generated', 'quoted'] as Kind[]).find((each) => parts.some((part) => part.kind === each)) ?? 'notice';
    const sources = sourcesOf(this.contract).filter(({ id }) => cited.includes(id));
    return {
      text: text.join(''),
      stance,
      kind,
      sources: sources.map((source) => cite(source, statements)),
      parts,
      table,
      choices,
    };
  }
}
