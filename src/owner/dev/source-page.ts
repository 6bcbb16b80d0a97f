import { plainText } from '../../core/knowledge/blocks.ts';
import type { Knowledge } from '../../core/knowledge/knowledge.ts';
import { blocksOf } from '../../core/knowledge/sources.ts';
import { fillPage } from '../build/page.ts';

const PAGE = `<!doctype html><html lang="{{language}}"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>{{path}}</title><body style="max-width: 44em; margin: 2em auto; padding: 1em; font: 16px/1.5 system-ui">
<p lang="en">On your site, this link opens {{path}}. This is what Scout has of that page.</p>`;
const SECTION = '<h2 id="{{anchor}}">{{title}}</h2><p style="white-space: pre-wrap">{{text}}</p>';

/** Stands in for a page of the owner's site, which `scout dev` does not serve. Undefined if no source links to it. */
export function sourcePage(path: string, { sources, settings }: Knowledge): string | undefined {
  const sections = sources.flatMap((source) => {
    const [page, anchor = ''] = source.url?.split('#') ?? [];
    const title = source.title ?? source.entity?.name ?? '';
    return page === path ? fillPage(SECTION, { anchor, title, text: plainText(blocksOf(source)) }) : [];
  });
  return sections.length > 0 ? fillPage(PAGE, { path, language: settings.language }) + sections.join('') : undefined;
}
