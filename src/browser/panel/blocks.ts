import { html, nothing, type TemplateResult } from 'lit';
import { Directive, directive, type ElementPart } from 'lit/directive.js';
import { runsOf, type Block, type RichText, type Run, type TableBlock } from '../../core/knowledge/blocks.ts';
import { icon } from '../ui/icons.ts';
import { safeUrl } from '../ui/links.ts';
import type { View } from './view.ts';

function run({ text, href, code, marked }: Run): unknown {
  const url = safeUrl(href, document.baseURI);
  const styled = code ? html`<code>${text}</code>` : text;
  const linked = url ? html`<a href=${url}>${styled}</a>` : styled;
  return marked ? html`<mark part="mark">${linked}</mark>` : linked;
}

const inline = (text: RichText): unknown => runsOf(text).map(run);

/** Transposes a table with one row and more than two columns, which would be wider than a phone. */
function transposeLoneRow({ head, rows }: TableBlock): Pick<TableBlock, 'head' | 'rows'> {
  const [only, other] = rows;
  if (!head || head.length <= 2 || !only || other) return { head, rows };
  return { rows: only.map((cell, at) => [head[at] ?? { text: '' }, cell]) };
}

/** Stacks the cells of a table that does not fit. Cut off at the panel's edge, it could show $189 as "$18". */
class StackIfTooWide extends Directive {
  private resizes?: ResizeObserver;

  render(): void {}

  override update({ element: frame }: ElementPart): void {
    if (this.resizes) return;
    const fit = (): void => {
      frame.classList.remove('stacked');
      frame.classList.toggle('stacked', frame.scrollWidth > frame.clientWidth);
    };
    // Resizing inside the callback would raise a "ResizeObserver loop" error on the page, so it waits a frame.
    this.resizes = new ResizeObserver(() => requestAnimationFrame(fit));
    this.resizes.observe(frame);
  }
}

const stackIfTooWide = directive(StackIfTooWide);

export function table(block: TableBlock, label: string): TemplateResult {
  const { head, rows } = transposeLoneRow(block);
  const row = ([first = { text: '' }, ...rest]: RichText[]): TemplateResult =>
    html`<tr>
      ${first.text ? html`<th scope="row">${inline(first)}</th>` : html`<td></td>`}
      ${rest.map((cell, at) => html`<td data-column=${head?.[at + 1]?.text ?? nothing}>${inline(cell)}</td>`)}
    </tr>`;
  const names = head?.map((cell) => (cell.text ? html`<th scope="col">${inline(cell)}</th>` : html`<td></td>`));
  return html`<div class="table" role="group" tabindex="0" aria-label=${label} ${stackIfTooWide()}>
    <table>
      ${
        names
          ? html`<thead>
              <tr>
                ${names}
              </tr>
            </thead>`
          : nothing
      }
      <tbody>
        ${rows.map(row)}
      </tbody>
    </table>
  </div>`;
}

export function copyButton(view: View, id: string, text: () => string, name = view.words.copy): unknown {
  const isCopied = view.copied === id;
  const label = isCopied ? view.words.copied : name;
  const button = html`<button class="action" aria-label=${label} title=${label} @click=${() => view.copy(id, text())}>
    ${icon(isCopied ? 'check' : 'copy')}
  </button>`;
  // Plain HTTP has no clipboard.
  return isSecureContext ? button : nothing;
}

function renderBlock(view: View, block: Block): unknown {
  switch (block.kind) {
    case 'paragraph':
      return html`<p class="text">${inline(block)}</p>`;
    case 'heading':
      return html`<p><strong>${inline(block)}</strong></p>`;
    case 'code':
      return html`<div class="code" part="code" dir="ltr">
        <pre tabindex="0"><code>${inline(block)}</code></pre>
        ${copyButton(view, block.text, () => block.text, view.words.copyCode)}
      </div>`;
    case 'list':
    case 'steps': {
      const items = block.items.map((item) => html`<li>${renderBlocks(view, item)}</li>`);
      return block.kind === 'list'
        ? html`<ul>
            ${items}
          </ul>`
        : html`<ol start=${block.start ?? 1}>
            ${items}
          </ol>`;
    }
    case 'table':
      return table(block, view.words.excerptTable);
    case 'note':
      return html`<div class="note" role="note">${renderBlocks(view, block.blocks)}</div>`;
    case 'image': {
      // Loading an image from another host would reveal the topic to that host, so it is shown as a link.
      const src = safeUrl(block.src, document.baseURI);
      if (src && new URL(src).origin === location.origin)
        return html`<img src=${src} alt=${block.alt} loading="lazy" />`;
      return html`<p>${run({ text: block.alt, href: src })}</p>`;
    }
  }
}

/** Renders blocks as text nodes: nothing in the owner's content is parsed as HTML. */
export function renderBlocks(view: View, blocks: Block[]): unknown {
  return blocks.map((block) => renderBlock(view, block));
}
