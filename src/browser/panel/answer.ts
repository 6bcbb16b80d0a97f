import { html, nothing, type TemplateResult } from 'lit';
import type { Answer, AnswerPart, CitedSource, Stance, Table } from '../../core/engine/types/answer.ts';
import { icon } from '../ui/icons.ts';
import { fill, type Strings } from '../ui/strings.ts';
import { table as tableOf } from './blocks.ts';
import { relatedList, sourceBody, sourceHeading } from './excerpt.ts';
import type { View } from './view.ts';

const VERDICTS = ['yes', 'no', 'mixed', 'fit', 'partial-fit', 'not-fit'] as const satisfies Stance[];
/** Up to this many sources are listed expanded, if a model wrote the answer or a quoted source has a link. */
const SOURCES_SHOWN_OPEN = 2;

const SYMBOLS = {
  generated: 'check',
  reviewed: 'check',
  quoted: 'quote',
  notice: 'info',
  translated: 'info',
  web: 'out',
} as const;

/** A "Yes" or "No" label, for a quoted answer only: a generated answer already opens with its verdict. */
function verdictLabel(words: Strings, { kind, stance }: Answer): string | undefined {
  const verdict = kind === 'quoted' && VERDICTS.find((each) => each === stance);
  return verdict ? words[verdict] : undefined;
}

/** An answer as it is read aloud or copied. */
export function answerAsText(words: Strings, answer: Answer): string {
  const verdict = verdictLabel(words, answer);
  const opening = excerptIn(answer, answer.parts[0])?.text ?? answer.text;
  const text = verdict && !opening.startsWith(verdict) ? `${verdict}. ${answer.text}` : answer.text;
  return [text, ...(answer.related ?? []).map(({ title }) => title)].join('\n');
}

function openSource(event: Event, index: number): void {
  const sources = (event.target as Element).closest('.answer')?.querySelector('details');
  if (!sources) return;
  sources.open = true;
  sources.querySelectorAll<HTMLElement>(':scope > ol > li')[index]?.focus();
}

/** Scrolls the list of sources into view. It waits a frame, because `<details>` opens after the click event. */
function reveal({ currentTarget }: Event): void {
  const sources = (currentTarget as Element).parentElement;
  requestAnimationFrame(() => sources?.scrollIntoView({ block: 'nearest' }));
}

/** A quoted part inside a generated answer gets quotation marks. */
function wordsOf({ kind }: Answer, part: AnswerPart): unknown {
  return kind === 'generated' && part.kind === 'quoted' ? html`<q>${part.text}</q>` : part.text;
}

function citedText(view: View, answer: Answer, part: AnswerPart): TemplateResult {
  const indexes = (showsItsSources(answer) ? [] : part.sources).map((id) =>
    answer.sources.findIndex((source) => source.id === id),
  );
  const citations = indexes
    .filter((index) => index >= 0)
    .map((index) => {
      const label = fill(view.words.source, { number: index + 1 });
      const open = (event: Event): void => openSource(event, index);
      // The number is drawn by CSS, so that it is not copied with the text.
      return html`<button
        class="cite"
        part="citation"
        data-number=${index + 1}
        aria-label=${label}
        @click=${open}
      ></button>`;
    });
  return html`${part.kind === 'quoted' && answer.quoted ? part.text : wordsOf(answer, part)}<span class="cites"
      >${citations}</span
    > `;
}

/** Groups neighbouring parts into paragraphs and lists. An excerpt stands alone. */
function blocks(parts: AnswerPart[]): AnswerPart[][] {
  const grouped: AnswerPart[][] = [];
  for (const part of parts) {
    const block = grouped.at(-1);
    if (block && !block[0]?.item === !part.item && !block[0]?.excerpt && !part.excerpt) block.push(part);
    else grouped.push([part]);
  }
  return grouped;
}

function comparison({ words }: View, { head, rows }: Table): TemplateResult {
  const cells = (texts: string[]): { text: string }[] => texts.map((text) => ({ text }));
  return tableOf({ kind: 'table', head: cells(head), rows: rows.map(cells) }, words.table);
}

/** The source that a part displays, if the part is an excerpt. */
function excerptIn({ sources }: Answer, part?: AnswerPart): CitedSource | undefined {
  return part?.excerpt ? sources.find(({ id }) => id === part.sources[0]) : undefined;
}

/**
 * Splits an answer into a model's `short` answer and the `rest`, where the excerpts that it was written from remain.
 * Approved wording has no `quoted`, so its excerpts are taken from the sources. If a source has no blocks, as in a
 * conversation stored by an earlier release, the model's text replaces the source.
 */
function layoutOf({ parts, sources, quoted }: Answer): { short: AnswerPart[]; rest: AnswerPart[] } {
  if (quoted) return { short: parts, rest: quoted };
  const isModelWritten = ({ kind }: AnswerPart): boolean => kind === 'generated' || kind === 'reviewed';
  const rewritten = sources.filter(
    ({ id, blocks }) => blocks && parts.some((part) => isModelWritten(part) && part.sources[0] === id),
  );
  const sourceOf = (part: AnswerPart): CitedSource | undefined => rewritten.find(({ id }) => id === part.sources[0]);
  const isVerdict = (part: AnswerPart, at: number): boolean =>
    at === 0 && part.kind === 'notice' && rewritten.length > 0;
  return {
    short: parts.filter((part, at) => sourceOf(part) ?? isVerdict(part, at)),
    rest: parts.flatMap((part, at) => {
      const source = sourceOf(part);
      if (!source) return isVerdict(part, at) ? [] : part;
      const isFirst = parts.find((each) => sourceOf(each) === source) === part;
      return isFirst ? { text: source.text, kind: 'quoted' as const, sources: [source.id], excerpt: true } : [];
    }),
  };
}

/**
 * `key` identifies the answer within the conversation. `note` fills the space that is reserved for a model's short
 * answer until that arrives.
 */
export function answerBody(view: View, answer: Answer, key: string, note?: TemplateResult): TemplateResult {
  const { table, related = [] } = answer;
  const verdict = verdictLabel(view.words, answer);
  const { short, rest } = layoutOf(answer);
  // A comparison table replaces the quoted list items, which hold the same facts.
  const parts = table ? rest.filter((part) => part.kind !== 'quoted' || !part.item) : rest;
  const render = (block: AnswerPart[]): TemplateResult => {
    const source = excerptIn(answer, block[0]);
    if (source)
      return html`<div class="excerpt" part="excerpt">
        ${sourceHeading(view, source)}${sourceBody(view, source, key)}
      </div>`;
    return block[0]?.item
      ? html`<ul>
          ${block.map((part) => html`<li>${citedText(view, answer, part)}</li>`)}
        </ul>`
      : html`<p>${block.map((part) => citedText(view, answer, part))}</p>`;
  };
  const label = verdict
    ? html`<p class="verdict ${answer.stance}" part="verdict" dir="auto" lang=${view.locale}>${verdict}</p>`
    : nothing;
  const above = short.length > 0 ? html`<p>${short.map((part) => html`${wordsOf(answer, part)} `)}</p>` : note;
  const hasRoom = above && (answer.quoted ?? parts.some(({ kind }) => kind === 'quoted'));
  return html`
    ${hasRoom ? html`<div class="short ${note ? 'reserved' : ''}" part="short">${label}${above}</div>` : label}
    ${blocks(parts).map(render)} ${table ? comparison(view, table) : nothing} ${relatedList(view, related, key)}
  `;
}

export function working(label: string): TemplateResult {
  return html`<p class="kind working">
    <span class="dots"><i></i><i></i><i></i></span>${label}
  </p>`;
}

/** The label that says who wrote the answer, where the model ran, and why it stopped early, if it did. */
export function kindLabel({ words }: View, { kind, runtime, trace }: Answer): TemplateResult {
  const author = kind === 'generated' ? words[runtime === 'none' ? 'cpu' : runtime] : words[kind];
  return html`<p class="kind" part="kind">
    ${icon(SYMBOLS[kind])}${trace.ended ? `${author} · ${words[trace.ended]}` : author}
  </p>`;
}

/** Whether every source is laid out in the answer itself, so that a list of them would add nothing. */
function showsItsSources(answer: Answer): boolean {
  const { rest } = layoutOf(answer);
  return answer.sources.every((source) => rest.some((part) => excerptIn(answer, part) === source));
}

export function sourceList(view: View, answer: Answer, key: string): TemplateResult | typeof nothing {
  const { sources, kind } = answer;
  if (showsItsSources(answer)) return nothing;
  // The quote was visible before the model's text arrived, so it stays visible below that text.
  const isQuoted = kind === 'quoted' || answer.quoted !== undefined;
  const isModelWritten = !isQuoted && (kind === 'generated' || kind === 'reviewed' || kind === 'translated');
  const hasLink = isQuoted && sources.some(({ url }) => url);
  const item = (source: CitedSource, index: number): TemplateResult => {
    const isInAnswer = kind === 'quoted' && source.title && answer.text.includes(source.text);
    return html`<li
      class="excerpt"
      tabindex="-1"
      data-number=${index + 1}
      dir="auto"
      lang=${answer.language ?? view.session.settings?.language ?? nothing}
    >
      ${sourceHeading(view, source, kind === 'web')} ${isInAnswer ? nothing : sourceBody(view, source, key)}
    </li>`;
  };
  return html`<details
    class="sources"
    part="sources"
    ?open=${(isModelWritten || hasLink) && sources.length <= SOURCES_SHOWN_OPEN}
  >
    <summary @click=${reveal}>${view.words.sources}${icon('chevron')}</summary>
    <ol>
      ${sources.map(item)}
    </ol>
  </details>`;
}
