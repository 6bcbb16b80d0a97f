import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { Source } from '../../knowledge/sources.ts';
import { leadingVerdict } from '../../language/clauses.ts';
import { fill, unique } from '../../language/text/text.ts';
import { readWords } from '../../language/words.ts';
import { quote, sourcesOf, type Contract, type Excerpt, type Statement } from '../contract/contract.ts';
import { cite, headedText, relatedOf } from '../decide/present.ts';
import type { Answer, AnswerPart, CitedSource, Kind } from '../types/answer.ts';
import type { ShortAnswer } from './judge.ts';
import type { Composition } from './ladder.ts';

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

type Content = Pick<
  Answer,
  'text' | 'stance' | 'kind' | 'sources' | 'parts' | 'quoted' | 'table' | 'choices' | 'related' | 'handover'
>;

/** A contract as an answer: its quotes, under a model's words if there are any. */
export class Reply {
  private readonly slots = new Map<Statement, AnswerPart[]>();
  private readonly cited = new Map<string, CitedSource>();

  constructor(
    private readonly contract: Contract,
    private readonly knowledge: Knowledge,
    private readonly composition: Composition = {},
  ) {
    const { statements, boundary } = contract;
    const marks = new Map(Object.entries(composition.short?.marked ?? {}));
    for (const source of sourcesOf(contract)) {
      const { excerpt, strength } =
        statements.find((each) => each.sources[0] === source && (each.excerpt ?? each.strength)) ?? {};
      // Only the highlight moves. `marked` stays, since it chose the text behind "More", which the visitor may have open.
      const supporting = marks.get(source.id)?.filter((number) => excerpt?.shown.includes(number));
      this.cite(source, excerpt && supporting?.length ? { ...excerpt, supporting } : excerpt, strength);
    }
    for (const statement of [...statements, ...(boundary ? [quote(boundary)] : [])])
      this.slots.set(statement, this.withStrength(statement, [this.quoted(statement)]));
  }

  /** Puts approved wording in a statement's place. Its excerpt stays in `sources`. */
  fill(statement: Statement, parts: AnswerPart[]): void {
    this.slots.set(statement, this.withStrength(statement, parts));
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

  /** The model's words, then the strengths and the boundary that it left out. */
  private worded({ parts }: ShortAnswer): AnswerPart[] {
    const { statements, boundary } = this.contract;
    const isUsed = ({ sources }: Statement): boolean =>
      parts.some((part) => part.sources.includes(sources[0]?.id ?? ''));
    const tagged = statements.filter(isUsed).reduce((all, statement) => this.withStrength(statement, all), parts);
    return boundary ? [...tagged, this.quoted(quote(boundary))] : tagged;
  }

  get content(): Content {
    const { stance, table, choices, handover, notice, related = [], statements } = this.contract;
    const { boundary } = this.composition;
    const short = this.composition.short?.parts.length ? this.composition.short : undefined;
    const slotted = [...this.slots.values()].flat();
    const said: AnswerPart[] = boundary
      ? [{ text: boundary.text, kind: 'generated', sources: [] }]
      : short
        ? this.worded(short)
        : slotted;
    const closing = boundary ? related.length > 0 && boundary.related : notice;
    const noticeParts: AnswerPart[] = closing ? [{ text: closing, kind: 'notice', sources: [] }] : [];
    const parts = [...this.missingVerdict(said), ...said, ...noticeParts].map(withFullStop);
    const cited = unique([...parts, ...slotted].flatMap(({ sources }) => sources));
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
      ...(short && { quoted: statements.flatMap((statement) => this.slots.get(statement) ?? []).map(withFullStop) }),
      table,
      choices,
      ...(handover && { handover }),
    };
  }
}
