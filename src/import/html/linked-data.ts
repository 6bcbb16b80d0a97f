import type { Root } from 'hast';
import { selectAll } from 'hast-util-select';
import { capitalise } from '../../language/text.ts';
import { MINOR_HEADING, type Block } from '../reading.ts';
import { tidy } from '../text.ts';
import { CLOSED, PROPERTY_NAMES } from '../words.ts';
import { readBlocks } from './blocks.ts';
import { lineOf, parseHtml, textOf } from './tree.ts';

type Thing = Record<string, unknown>;

/** What a visitor might ask about. The rest of JSON-LD is for search engines. */
const PROPERTIES = `telephone email address openingHours openingHoursSpecification priceRange paymentAccepted
  currenciesAccepted servesCuisine areaServed foundingDate offers startDate endDate location`.split(/\s+/);
const ADDRESS_PARTS = ['streetAddress', 'addressLocality', 'addressRegion', 'postalCode', 'addressCountry'];
/** Where one thing holds others that stand on their own. */
const NESTED = ['@graph', 'mainEntity', 'publisher'];
const DEEPEST = 5;

function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [value];
}

function isThing(value: unknown): value is Thing {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function thingsIn(value: unknown, depth = 0): Thing[] {
  const things = depth < DEEPEST ? listOf(value).filter(isThing) : [];
  return things.flatMap((thing) => [thing, ...NESTED.flatMap((key) => thingsIn(thing[key], depth + 1))]);
}

function write(value: unknown, depth = 0): string {
  if (typeof value === 'string' || typeof value === 'number')
    return tidy(String(value)).replace(/^(https?:\/\/schema\.org\/|mailto:|tel:)/, '');
  if (depth >= DEEPEST) return '';
  const join = (values: unknown[], separator: string): string =>
    values
      .map((each) => write(each, depth + 1))
      .filter(Boolean)
      .join(separator);
  if (Array.isArray(value)) return join(value, value.some(isThing) ? '; ' : ', ');
  if (!isThing(value)) return '';
  if ('dayOfWeek' in value) {
    // schema.org marks a closed day by opening and closing at midnight.
    const isClosed = value.opens === value.closes;
    return join([value.dayOfWeek, isClosed ? CLOSED : join([value.opens, value.closes], '-')], ' ');
  }
  if ('price' in value || 'lowPrice' in value)
    return join([value.price ?? join([value.lowPrice, value.highPrice], '-'), value.priceCurrency], ' ');
  return join([value.name, value.address, ...ADDRESS_PARTS.map((part) => value[part])], ', ');
}

function blocksOf(thing: Thing, line: number, path: string): Block[] {
  const name = write(thing.name);
  const heading = (text: string): Block => ({ kind: 'heading', level: MINOR_HEADING, text, line });
  const [answer] = listOf(thing.acceptedAnswer).filter(isThing);
  if (answer)
    return [heading(name), ...readBlocks(parseHtml(write(answer.text), path)).map((block) => ({ ...block, line }))];
  return PROPERTIES.flatMap((property): Block[] => {
    const value = write(thing[property]);
    const key = PROPERTY_NAMES[property] ?? property.replace(/\p{Lu}/gu, (letter) => ` ${letter.toLowerCase()}`);
    const text = name ? `${name} – ${key}: ${value}.` : `${capitalise(key)}: ${value}.`;
    return value ? [heading(capitalise(key)), { kind: 'paragraph', text, line }] : [];
  });
}

/** A page's JSON-LD as text, and the site's name if it is given. What does not parse is passed over, as browsers do. */
export function readLinkedData(root: Root, path: string): { blocks: Block[]; siteName?: string } {
  const found = selectAll('script[type="application/ld+json" i]', root).flatMap((script) => {
    try {
      return thingsIn(JSON.parse(textOf(script))).map((thing) => ({ thing, line: lineOf(script) }));
    } catch {
      return [];
    }
  });
  const site = found.find(({ thing }) => /^(WebSite|Organization)$/.test(write(thing['@type'])) || 'address' in thing);
  return {
    blocks: found.flatMap(({ thing, line }) => blocksOf(thing, line, path)),
    siteName: write(site?.thing.name) || undefined,
  };
}
