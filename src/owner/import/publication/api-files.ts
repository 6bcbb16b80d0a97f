/** Finds the OpenAPI files that a page loads into a viewer, or links to. Only a file's content proves that it is one. */
import { unique } from '../../../core/language/text/text.ts';
import type { SourceFile } from '../document/reading.ts';
import { looseText } from '../document/text.ts';
import { CODE } from '../readers/templates.ts';
import { withoutComments } from './links.ts';

/** Gives the text of a file on the site, by its address as the page has it, or "" if it is not published. */
type LoadText = (href: string) => Promise<string>;

const VIEWER = /swagger|redoc|rapi-?doc|open-?api|elements-api|api-?(reference|doc)|@scalar|spec-?url/i;
export const API_NAME = /(openapi|swagger|(^|[^a-z])(api|spec)s?[^a-z]).*(?<=\.)(json|ya?ml)$/i;
/** What is not prose: scripts, tags, a generator's tags, imports, front matter's keys and the targets of links. */
const MARKUP =
  /<script\b[^]*?<\/script>|<[a-z][^<>]*>|\{[{%][^{}]*[%}]\}|^import .*|\]\([^()]*\)|^ {0,3}\[[^\]\n]+\]:.*|^[\w-]*(?:api|swagger|spec)[\w-]*:.*/gim;
const DATA_FILE = /(?<=["'`=(]|: )[^\s"'`<>(){}=]+\.(?:json|ya?ml)(?:\?[^\s"'`<>()]*)?(?=[\s"'`>)#]|$)/gi;
/** A server may give the file no extension, so the settings that viewers take it from count whatever their value. */
const SETTING =
  /(?:\b(?:(?:spec|data|apiDescription|config)-?)?url["']?\s*[:=]|\bRedoc\.init\()\s*["'`]([^\s"'`<>{}]+)["'`]/gi;
const SCRIPT = /<script\b[^<>]*\bsrc\s*=\s*["']?([^\s"'>]+)/gi;
/** A viewer's own code names only examples. */
const LIBRARY = /bundle|standalone|preset|[.-]min\.|^(?:.*\/)?(?:swagger-ui|jquery)\.js/i;
const CONFIGURATION = /config[^/]*$/i;

export function isOpenApi(text: string): boolean {
  return /(?:^|[{,]\s*)["']?(?:openapi|swagger)["']?\s*:\s*["']?\d/m.test(text);
}

function addressesIn(code: string): string[] {
  const live = code.replace(/(?<=^|[\s,;{])(?:\/\/ .*|\/\/\w+:.*|\/\*[^]*?\*\/)/gm, '');
  return [...(live.match(DATA_FILE) ?? []), ...[...live.matchAll(SETTING)].map(([, href = '']) => href)];
}

/** The addresses that may be a page's OpenAPI files. Swagger UI has them in a script of its own, or a file of settings. */
export async function apiAddresses({ bytes, format }: SourceFile, load: LoadText): Promise<string[]> {
  const text = withoutComments(looseText(bytes));
  const markup = (format === 'markdown' ? text.replace(CODE, '') : text).match(MARKUP) ?? [];
  const isLink = (part: string): boolean => /^(<a\s|\]\(|\s*\[)/i.test(part);
  const linked = markup.filter(isLink).flatMap((part) => part.match(DATA_FILE) ?? []);
  const rest = markup.filter((part) => !isLink(part));
  const viewers = rest.filter((part) => VIEWER.test(part));
  for (const [, src = ''] of viewers.length > 0 ? rest.join('\n').matchAll(SCRIPT) : []) {
    const script = LIBRARY.test(src) ? '' : await load(src);
    if (VIEWER.test(script)) viewers.push(script);
  }
  const loaded = viewers.flatMap(addressesIn);
  for (const href of loaded.filter((each) => CONFIGURATION.test(each))) {
    const settings = await load(href);
    if (!isOpenApi(settings)) loaded.push(...addressesIn(settings));
  }
  const all = [...loaded, ...linked.filter((href) => API_NAME.test(href.replace(/\?.*/, '')))];
  return unique(all.map((href) => href.replaceAll('&amp;', '&')));
}
