import type { Root } from 'hast';
import { selectAll } from 'hast-util-select';
import { isLanguageTag } from '../../../core/knowledge/schema.ts';
import { capitalise, unique } from '../../../core/language/text/text.ts';
import { isObject, type Data } from '../document/data.ts';
import { labelsFor, SCHEMA_DAYS } from '../document/keywords.ts';
import { MINOR_HEADING, type Block } from '../document/reading.ts';
import { slug, tidy } from '../document/text.ts';
import { dayOf } from '../document/values.ts';
import { readBlocks } from './blocks.ts';
import { readOffers } from './offers.ts';
import { lineOf, parseHtml, textOf } from './tree.ts';

/** The schema.org properties that a visitor might ask about. The others matter only to search engines. */
const PROPERTIES = `telephone email address openingHours openingHoursSpecification priceRange paymentAccepted
  currenciesAccepted servesCuisine areaServed foundingDate offers availability startDate endDate location`.split(/\s+/);
const ADDRESS_PARTS = ['streetAddress', 'addressLocality', 'addressRegion', 'postalCode', 'addressCountry'];
/** Properties whose values are read as separate schema.org things. */
const NESTED = ['@graph', 'mainEntity', 'publisher'];
const MAX_DEPTH = 5;
/** Days written whole, or by their first two letters as in "Mo-Fr 09:00-17:00". */
const DAY = new RegExp(`\\b(${SCHEMA_DAYS.flatMap((day) => [day, day.slice(0, 2)]).join('|')})\\b`, 'g');

/** The variants of a product, each under a name that tells it from the others. */
function variantsOf(group: Data): Data[] {
  const variants = [group.hasVariant].flat().filter(isObject);
  const names = variants.map(({ name }) => stringify(name ?? group.name));
  return variants.map((variant, at) => {
    const own = names[at] ?? '';
    const whole = stringify(group.name);
    const isShared = names.indexOf(own) !== names.lastIndexOf(own);
    const traits =
      stringify([variant.color, variant.size, variant.material, variant.pattern]) || stringify(variant.sku);
    const name = own.includes(whole) ? own : `${whole}, ${own}`;
    return { ...variant, name: isShared && traits ? `${name} (${traits})` : name };
  });
}

function thingsIn(value: unknown, depth = 0): Data[] {
  const things = depth < MAX_DEPTH ? [value].flat().filter(isObject) : [];
  return things.flatMap((thing) => [
    thing,
    ...variantsOf(thing),
    ...NESTED.flatMap((key) => thingsIn(thing[key], depth + 1)),
  ]);
}

function stringify(value: unknown, closed = '', depth = 0): string {
  if (typeof value === 'string' || typeof value === 'number')
    return tidy(String(value)).replace(/^(https?:\/\/schema\.org\/|mailto:|tel:)/, '');
  if (depth >= MAX_DEPTH) return '';
  const join = (values: unknown[], separator: string): string =>
    values
      .map((each) => stringify(each, closed, depth + 1))
      .filter(Boolean)
      .join(separator);
  if (Array.isArray(value)) return join(value, value.some(isObject) ? '; ' : ', ');
  if (!isObject(value)) return '';
  // schema.org marks a closed day by opening and closing at the same time.
  if ('dayOfWeek' in value)
    return join([value.dayOfWeek, value.opens === value.closes ? closed : join([value.opens, value.closes], '-')], ' ');
  return join([value.name, value.address, ...ADDRESS_PARTS.map((part) => value[part])], ', ');
}

function withDayNames(hours: string, language: string): string {
  const format = new Intl.DateTimeFormat(isLanguageTag(language) ? language : 'en', {
    weekday: 'long',
    timeZone: 'UTC',
  });
  // The first of January 2024 was a Monday.
  return hours.replace(DAY, (day) =>
    format.format(Date.UTC(2024, 0, 1 + SCHEMA_DAYS.findIndex((each) => each.startsWith(day)))),
  );
}

function blocksOf(thing: Data, line: number, path: string, language: string, withdrawn: Set<number>): Block[] {
  const labels = labelsFor(language);
  const { closed, properties } = labels;
  const name = stringify(thing.name);
  const heading = (text: string): Block => ({ kind: 'heading', level: MINOR_HEADING, text, line });
  const [answer] = [thing.acceptedAnswer].flat().filter(isObject);
  if (answer)
    return [heading(name), ...readBlocks(parseHtml(stringify(answer.text), path)).map((block) => ({ ...block, line }))];
  const values: Data = { ...thing, ...readOffers(thing.offers, labels, withdrawn) };
  return PROPERTIES.flatMap((written): Block[] => {
    const property = written.replace('Specification', '');
    const value = stringify(values[written], closed);
    const key = properties[property] ?? property.replace(/\p{Lu}/gu, (letter) => ` ${letter.toLowerCase()}`);
    const text = `${name ? `${name} – ${key}` : capitalise(key)}: ${property === 'openingHours' ? withDayNames(value, language) : value}.`;
    return value ? [heading(capitalise(key)), { kind: 'paragraph', text, line }] : [];
  });
}

/** Adds a product's stock to the section under its name, which a question finds whatever it calls being in stock. */
export function withStock(blocks: Block[], linked: Block[], language = 'en'): Block[] {
  const label = ` – ${labelsFor(language).properties.availability}: `;
  return linked.reduce((page, stock) => {
    if (stock.kind !== 'paragraph' || !stock.text.includes(label)) return page;
    const name = slug(stock.text.slice(0, stock.text.indexOf(label)));
    const start = page.findIndex((block) => block.kind === 'heading' && slug(block.text) === name);
    if (start < 0 || page.some((block) => block.kind === 'paragraph' && block.text === stock.text)) return page;
    const end = page.findIndex((block, at) => at > start && block.kind === 'heading');
    return page.toSpliced(end < 0 ? page.length : end, 0, stock);
  }, blocks);
}

/**
 * A page's JSON-LD as text, and the site's name and the article's date if they are given. Invalid JSON is skipped.
 * `blocks` takes the sums of money that the page has only struck out or hidden, since none of those is the price.
 */
export function readLinkedData(
  root: Root,
  path: string,
  language = 'en',
): { blocks: (withdrawn: Set<number>) => Block[]; siteName?: string; date?: string } {
  const found = selectAll('script[type="application/ld+json" i]', root).flatMap((script) => {
    try {
      return thingsIn(JSON.parse(textOf(script))).map((thing) => ({ thing, line: lineOf(script) }));
    } catch {
      return [];
    }
  });
  const site = found.find(
    ({ thing }) => /^(WebSite|Organization)$/.test(stringify(thing['@type'])) || 'address' in thing,
  );
  const articles = found.filter(({ thing }) => /(Article|BlogPosting)\b/.test(stringify(thing['@type'])));
  // A page with several dates lists articles.
  const [date, other] = unique(articles.flatMap(({ thing }) => dayOf(stringify(thing.datePublished)) ?? []));
  return {
    date: other ? undefined : date,
    blocks: (withdrawn) => found.flatMap(({ thing, line }) => blocksOf(thing, line, path, language, withdrawn)),
    siteName: stringify(site?.thing.name) || undefined,
  };
}
