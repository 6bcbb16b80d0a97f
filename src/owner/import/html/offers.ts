/** The price and the stock of schema.org offers. */
import type { Nodes } from 'hast';
import type { Availability, ImportLabels } from '../../../core/language/locales/en/owner.ts';
import { unique } from '../../../core/language/text/text.ts';
import { isObject, objectsIn, textIn, type Data } from '../document/data.ts';

/** schema.org's ItemAvailability, in lower case. */
const AVAILABILITY = new Map<string, Availability>([
  ['instock', 'inStock'],
  ['outofstock', 'outOfStock'],
  ['soldout', 'soldOut'],
  ['limitedavailability', 'limited'],
  ['preorder', 'preOrder'],
  ['presale', 'preOrder'],
  ['backorder', 'backOrder'],
  ['madetoorder', 'madeToOrder'],
  ['discontinued', 'discontinued'],
  ['instoreonly', 'inStoreOnly'],
  ['onlineonly', 'onlineOnly'],
  ['reserved', 'reserved'],
]);
/** Types of price that a shop shows for comparison, and does not charge. */
const REFERENCE_PRICE = /strikethrough|list|srp|minimumadvertised|invoice/i;
const NUMBER = String.raw`\d+(?:[.,'\s]\d{3})*(?:[.,]\d\d?)?`;
const CURRENCY = String.raw`(?:\p{Sc}|\b[A-Z]{3}\b|\bkr\b|zł|円|元)`;
const AMOUNT = new RegExp(`(?<=${CURRENCY}\\s*)${NUMBER}|${NUMBER}(?=\\s*${CURRENCY})`, 'gu');
const DAY_MS = 86_400_000;

const valueOf = (written: string): number => Number(written.replace(/[.,'\s](?=\d{3}(?!\d))/g, '').replace(',', '.'));

/** The sums of money in a tree's text. */
export function amountsIn(tree: Nodes): Set<number> {
  const wordsOf = (node: Nodes): string => {
    if (node.type === 'text') return node.value.replace(/\s+/g, ' ');
    const isCode = node.type === 'element' && ['head', 'script', 'style'].includes(node.tagName);
    return 'children' in node && !isCode ? node.children.map(wordsOf).filter(Boolean).join(' ') : '';
  };
  return new Set(wordsOf(tree).replace(/ +/g, ' ').match(AMOUNT)?.map(valueOf));
}

function isCurrent({ priceType, validFrom, validThrough, priceValidUntil, validForMemberTier }: Data): boolean {
  const [from = NaN, until = NaN] = [validFrom, validThrough ?? priceValidUntil].map((day) => Date.parse(textIn(day)));
  const isOutOfDate = from > Date.now() || until + DAY_MS < Date.now();
  return !isOutOfDate && !validForMemberTier && !REFERENCE_PRICE.test(textIn(priceType));
}

function priceOf(offer: Data, withdrawn: Set<number>): string {
  for (const each of [offer, ...objectsIn(offer.priceSpecification)].filter(isCurrent)) {
    const range = [each.lowPrice ?? each.minPrice, each.highPrice ?? each.maxPrice];
    const amounts = unique((textIn(each.price) ? [each.price] : range).map(textIn).filter(Boolean));
    if (amounts.length > 0 && !amounts.some((amount) => withdrawn.has(Number(amount) || valueOf(amount))))
      return `${amounts.join('-')} ${textIn(each.priceCurrency ?? offer.priceCurrency)}`.trim();
  }
  return '';
}

function availabilityOf({ availability }: Data, labels: ImportLabels): string {
  const written = textIn(isObject(availability) ? availability['@id'] : [availability].flat()[0]);
  const key = AVAILABILITY.get(written.replace(/^.*[/:#]|[\s_-]/g, '').toLowerCase());
  return key ? labels.availability[key] : '';
}

/**
 * What a thing's offers say, as text. Where they differ, each value is given with its offer's name. `withdrawn` are the
 * sums that the page has only struck out or hidden.
 */
export function readOffers(
  written: unknown,
  labels: ImportLabels,
  withdrawn: Set<number>,
): { offers: string; availability: string } {
  const offers = objectsIn(written)
    .flatMap((offer) =>
      objectsIn(offer.offers).length > 0
        ? objectsIn(offer.offers).map((each) => ({
            priceCurrency: offer.priceCurrency,
            availability: offer.availability,
            ...each,
          }))
        : [offer],
    )
    .map((offer: Data) => ({
      name: textIn(offer.name) || textIn(objectsIn(offer.itemOffered)[0]?.name),
      code: textIn(offer.sku),
      price: priceOf(offer, withdrawn),
      stock: availabilityOf(offer, labels),
    }));
  type Offer = (typeof offers)[number];
  const listed = (field: 'price' | 'stock', labelOf: (offer: Offer) => string): string => {
    const isUniform = unique(offers.map((offer) => offer[field])).length === 1;
    const textOf = (offer: Offer): string =>
      isUniform || !labelOf(offer) ? offer[field] : `${offer[field]} (${labelOf(offer)})`;
    return unique(offers.filter((offer) => offer[field]).map(textOf)).join('; ');
  };
  const labelOf = ({ name, code, price }: Offer): string => name || code || price;
  // Variants that nothing tells apart would be both in and out of stock.
  const isClear = offers.every((a) => offers.every((b) => labelOf(a) !== labelOf(b) || a.stock === b.stock));
  return { offers: listed('price', ({ name }) => name), availability: isClear ? listed('stock', labelOf) : '' };
}
