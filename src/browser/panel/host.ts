import type { ReactiveElement } from 'lit';
import type { Locale } from '../../core/language/locale.ts';
import { home } from '../platform/home.ts';
import { languagesAround } from '../ui/languages.ts';
import { safeUrl } from '../ui/links.ts';
import type { Strings } from '../ui/strings.ts';
import type { SiteLocation } from '../worker/messages.ts';

/** The element, as the panel sees it. */
export interface Host extends ReactiveElement {
  readonly knowledge?: string;
  readonly endpoint?: string;
  readonly about?: string;
  readonly report?: string;
  readonly models?: SiteLocation['models'];
  readonly inline: boolean;
  readonly strings?: Partial<Strings>;
  readonly locale: Locale;
}

export function siteLocationOf(host: Host): SiteLocation {
  const knowledge = new URL(safeUrl(host.knowledge, document.baseURI) ?? home.folder ?? new URL('.', document.baseURI));
  if (!knowledge.pathname.endsWith('/')) knowledge.pathname += '/';
  return {
    knowledge: knowledge.href,
    endpoint: safeUrl(host.endpoint, document.baseURI),
    languages: languagesAround(host),
    models: host.models,
  };
}
