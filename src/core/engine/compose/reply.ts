import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { Source } from '../../knowledge/sources.ts';
import { leadingVerdict } from '../../language/clauses.ts';
import { fill, unique } from '../../language/text/text.ts';
import { readWords } from '../../language/words.ts';
import { sourcesOf, type Contract } from '../contract/contract.ts';
import { quote, type Excerpt, type Statement } from '../contract/statement.ts';
import { cite, headedText, relatedOf } from '../decide/present.ts';
import type { Answer, AnswerPart, CitedSource, Kind } from '../types/answer.ts';
import type { ShortAnswer } from './short-answer.ts';

const standsAlone = (part?: AnswerPart): boolean => Boolean(part?.item ?? part?.excerpt);

/** A fact has no full stop, and would run into the sentence after it. */
function withFullStop(part: AnswerPart, at: number, parts: AnswerPart[]): AnswerPart {
  const runsOn =
    !standsAlone(part) &&
    parts[at + 1] !== undefined &&
    !standsAlone(parts[at + 1]) &&
    !/[.!?…:。！？]["”’]?$/.test(part.text);
  return runsOn ? { ...part, text: `${part.text}.` } : part;
}

/**
 * The answer being built. It starts as quotes; `fill` replaces an excerpt with a short answer, and keeps it in
 * `sources`.
 */
export class Reply {
  private readonly slots = new Map<Statement, AnswerPart[]>();
  private readonly cited = new Map<string, CitedSource>();

  constructor(
    private readonly contract: Contract,
    private readonly knowledge: Knowledge,
  ) {
    const { statements, boundary } = contract;
    for (const source of sourcesOf(contract)) {
      const { excerpt, strength } =
        statements.find((each) => each.sources[0] === source && (each.excerpt ?? each.strength)) ?? {};
      this.cite(source, excerpt, strength);
    }
    for (const statement of [...statements, ...(boundary ? [quote(boundary)] : [])])
      this.slots.set(statement, this.withStrength(statement, [this.quoted(statement)]));
  }

  fill(statement: Statement, { parts, marked }: ShortAnswer): void {
    const {
      sources: [source],
      excerpt,
      strength,
    } = statement;
    this.slots.set(statement, this.withStrength(statement, parts));
    const shown = marked?.filter((number) => excerpt?.shown.includes(number)) ?? [];
    if (!source || !excerpt || shown.length === 0) return;
    // Only the highlight moves. `marked` stays, since it chose the text behind "More", which the visitor may have open.
    this.cite(source, { ...excerpt, supporting: shown }, strength);
  }

  private cite(source: Source, excerpt?: Excerpt, strength?: string): void {
    const cited = cite(source, this.knowledge, excerpt);
    const title = strength && cited.blocks ? this.tagged(cited.title ?? '', strength) : cited.title;
    this.cited.set(source.id, { ...cited, title });
  }

  private quoted({ text, sources, item, derived, excerpt }: Statement): AnswerPart {
    const part: AnswerPart = { text, kind: 'quoted', sources: sources.map(({ id }) => id), ...(item && { item }) };
    const cited = !item && !derived && (excerpt ?? sources[0]?.fact) && this.cited.get(sources[0]?.id ?? '');
    if (!cited) return part;
    return cited.blocks ? { ...part, text: headedText(cited), excerpt: true } : { ...part, text: cited.text };
  }

  private withStrength({ strength }: Statement, parts: AnswerPart[]): AnswerPart[] {
    const last = parts.at(-1);
    if (!strength || !last || parts.some(({ text }) => text.includes(strength))) return parts;
    return last.kind === 'quoted'
      ? parts.with(-1, { ...last, text: this.tagged(last.text, strength) })
      : [...parts, { text: this.tagged('', strength), kind: 'quoted', sources: last.sources }];
  }

  private tagged(text: string, strength: string): string {
    return fill(this.knowledge.language.data.templates.strength, { text, strength }).trim();
  }

  /**
   * The "Yes." or "No." to put before a model's words that lack it. A quote needs none: its verdict is shown as a
   * label.
   */
  private missingVerdict(parts: AnswerPart[]): AnswerPart[] {
    const {
      contract: { stance },
      knowledge: { language },
    } = this;
    if ((stance !== 'yes' && stance !== 'no') || !parts.some(({ kind }) => kind === 'generated' || kind === 'reviewed'))
      return [];
    if (leadingVerdict(readWords(parts[0]?.text ?? '', language), language)) return [];
    return [{ text: language.data.templates[stance], kind: 'notice', sources: [] }];
  }

  get content(): Pick<Answer, 'text' | 'stance' | 'kind' | 'sources' | 'parts' | 'table' | 'choices' | 'related'> {
    const { stance, table, choices, notice, related = [] } = this.contract;
    const filled = [...this.slots.values()].flat();
    const noticeParts: AnswerPart[] = notice ? [{ text: notice, kind: 'notice', sources: [] }] : [];
    const parts = [...this.missingVerdict(filled), ...filled, ...noticeParts].map(withFullStop);
    const cited = unique(parts.flatMap(({ sources }) => sources));
    const text = parts.map(
      (part, at) =>
        (at === 0 ? '' : standsAlone(part) || standsAlone(parts[at - 1]) ? '\n' : ' ') +
        (part.item ? '- ' : '') +
        part.text,
    );
    const kind =
      (['generated', 'quoted'] as Kind[]).find((each) => parts.some((part) => part.kind === each)) ?? 'notice';
    return {
      text: text.join(''),
      stance,
      kind,
      sources: [...this.cited.values()].filter(({ id }) => cited.includes(id)),
      related: related.flatMap((statement) => relatedOf(statement, this.knowledge)),
      parts,
      table,
      choices,
    };
  }
}
