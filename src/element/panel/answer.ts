import { html, nothing, type TemplateResult } from 'lit';
import type { Answer, AnswerPart, CitedSource, Kind, Stance, Table } from '../../engine/answer.ts';
import { icon } from '../icons.ts';
import { safeUrl } from '../links.ts';
import { fill, type Strings } from '../strings/index.ts';
import type { View } from './view.ts';

const VERDICTS = ['yes', 'no', 'mixed', 'fit', 'partial-fit', 'not-fit'] as const satisfies Stance[];
/** Under a model's wording, this many sources or fewer show their words without a click. */
const SOURCES_SHOWN_OPEN = 2;

const SYMBOLS = {
  generated: 'check',
  reviewed: 'check',
  quoted: 'quote',
  notice: 'info',
  translated: 'info',
  web: 'out',
} as const;

/** A model's wording opens with the verdict; the owner's words need a label. */
export function verdictLabel(words: Strings, { kind, stance }: Answer): string | undefined {
  const verdict = kind === 'quoted' && VERDICTS.find((each) => each === stance);
  return verdict ? words[verdict] : undefined;
}

function openSource(event: Event, index: number): void {
  const sources = (event.target as Element).closest('.answer')?.querySelector('details');
  if (!sources) return;
  sources.open = true;
  sources.querySelectorAll('li')[index]?.focus();
}

function citedText(view: View, answer: Answer, part: AnswerPart): TemplateResult {
  const indexes = part.sources.map((id) => answer.sources.findIndex((source) => source.id === id));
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
  const text = answer.kind === 'generated' && part.kind === 'quoted' ? html`<q>${part.text}</q>` : part.text;
  return html`${text}<span class="cites">${citations}</span> `;
}

/** Groups neighbouring parts into paragraphs and lists. */
function blocks(parts: AnswerPart[]): AnswerPart[][] {
  const grouped: AnswerPart[][] = [];
  for (const part of parts) {
    const block = grouped.at(-1);
    if (block && !block[0]?.item === !part.item) block.push(part);
    else grouped.push([part]);
  }
  return grouped;
}

function comparison(view: View, { head, rows }: Table): TemplateResult {
  const row = ([first, ...rest]: string[]): TemplateResult =>
    html`<tr>
      <th scope="row">${first}</th>
      ${rest.map((cell) => html`<td>${cell}</td>`)}
    </tr>`;
  return html`<div class="table" role="group" tabindex="0" aria-label=${view.words.table}>
    <table>
      <thead>
        <tr>
          ${head.map((cell) => (cell ? html`<th scope="col">${cell}</th>` : html`<td></td>`))}
        </tr>
      </thead>
      <tbody>
        ${rows.map(row)}
      </tbody>
    </table>
  </div>`;
}

export function answerBody(view: View, answer: Answer): TemplateResult {
  const { table } = answer;
  const verdict = verdictLabel(view.words, answer);
  // A table says what the quoted parts do.
  const parts = table ? answer.parts.filter((part) => part.kind !== 'quoted') : answer.parts;
  return html`
    ${verdict ? html`<p class="verdict ${answer.stance}" part="verdict" dir="auto" lang=${view.locale}>${verdict}</p>` : nothing}
    ${blocks(parts).map((block) =>
      block[0]?.item
        ? html`<ul>
            ${block.map((part) => html`<li>${citedText(view, answer, part)}</li>`)}
          </ul>`
        : html`<p>${block.map((part) => citedText(view, answer, part))}</p>`,
    )}
    ${table ? comparison(view, table) : nothing}
  `;
}

export function working(label: string): TemplateResult {
  return html`<p class="kind working">
    <span class="dots"><i></i><i></i><i></i></span>${label}
  </p>`;
}

/** Who wrote the answer, where, and what cut the model short. */
export function kindLabel({ words }: View, { kind, runtime, trace }: Answer): TemplateResult {
  const author = kind === 'generated' ? words[runtime === 'none' ? 'cpu' : runtime] : words[kind];
  return html`<p class="kind" part="kind">
    ${icon(SYMBOLS[kind])}${trace.ended ? `${author} · ${words[trace.ended]}` : author}
  </p>`;
}

function sourceItem({ words, session }: View, source: CitedSource, index: number, kind: Kind): TemplateResult {
  // A stranger's page is not told where its visitor came from.
  const rel = kind === 'web' ? 'noreferrer nofollow' : nothing;
  const href = safeUrl(source.url, document.baseURI);
  const title = href ? html`<a href=${href} rel=${rel}>${source.title ?? words.visit}${icon('out')}</a>` : source.title;
  return html`<li tabindex="-1" data-number=${index + 1} dir="auto" lang=${session.settings?.language ?? nothing}>
    ${title ? html`<strong>${title}</strong>` : nothing}
    <p>${source.text}</p>
  </li>`;
}

export function sourceList(view: View, { sources, kind }: Answer): TemplateResult | typeof nothing {
  if (!sources.length) return nothing;
  // The quote that was on show before the wording came stays on show beneath it.
  return html`<details
    class="sources"
    part="sources"
    ?open=${(kind === 'generated' || kind === 'translated') && sources.length <= SOURCES_SHOWN_OPEN}
  >
    <summary>${view.words.sources}${icon('chevron')}</summary>
    <ol>
      ${sources.map((source, index) => sourceItem(view, source, index, kind))}
    </ol>
  </details>`;
}
