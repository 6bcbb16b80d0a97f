import { html, nothing, type TemplateResult } from 'lit';
import type { CitedSource, Related } from '../../core/engine/types/answer.ts';
import { PATH_SEPARATOR } from '../../core/knowledge/blocks.ts';
import { icon } from '../ui/icons.ts';
import { safeUrl } from '../ui/links.ts';
import { renderBlocks } from './blocks.ts';
import type { View } from './view.ts';

/** A source's heading path, linked to its page. A link to a third-party page sends no referrer. */
export function sourceHeading({ words }: View, { title, url, link }: CitedSource, isThirdParty = false): unknown {
  const href = safeUrl(link ?? url, document.baseURI);
  const path = title?.split(PATH_SEPARATOR) ?? [];
  const own = path.pop() ?? (href && words.visit);
  if (!own) return nothing;
  return html`<p class="heading" part="heading">
    ${path.length > 0 ? html`<span class="path">${path.join(PATH_SEPARATOR)}</span>` : nothing}
    <strong>
      ${href ? html`<a href=${href} rel=${isThirdParty ? 'noreferrer nofollow' : nothing}>${own}${icon('out')}</a>` : own}
    </strong>
  </p>`;
}

function toggle(view: View, key: string, closed: string): TemplateResult {
  const isOpen = view.expanded.has(key);
  return html`<button class="more" part="more" aria-expanded=${isOpen} @click=${() => view.expand(key)}>
    ${isOpen ? view.words.less : closed}${icon('chevron')}
  </button>`;
}

/** A source's text, with a button that expands its section. `key` identifies the answer, since sources can recur. */
export function sourceBody(view: View, { id, text, blocks, section }: CitedSource, key: string): unknown {
  if (!blocks) return html`<p>${text}</p>`;
  const shown = (view.expanded.has(`${key} ${id}`) && section) || blocks;
  return html`${renderBlocks(view, shown)} ${section ? toggle(view, `${key} ${id}`, view.words.more) : nothing}`;
}

/** The sections that may help: each a heading, a line and a link, and its excerpt on request. */
export function relatedList(view: View, related: Related[], key: string): unknown {
  if (related.length === 0) return nothing;
  const item = (each: Related): TemplateResult => {
    const { id, line, text, blocks } = each;
    const hasMore = blocks && text !== line;
    const isOpen = hasMore && view.expanded.has(`${key} ${id}`);
    return html`<li class="excerpt">
      ${sourceHeading(view, each)} ${isOpen ? renderBlocks(view, blocks) : html`<p class="line">${line}</p>`}
      ${hasMore ? toggle(view, `${key} ${id}`, view.words.more) : nothing}
    </li>`;
  };
  return html`<ul class="related" part="related">
    ${related.map(item)}
  </ul>`;
}
