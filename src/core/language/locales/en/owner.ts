/** The page around the element, in the installable app and under `scout dev`. */
export const page = {
  eyebrow: 'Ask about',
  facts: 'Only this site’s facts',
  factsDetail: 'Answers show their sources, and say so when there is none.',
  checked: 'Checked before you see it',
  checkedDetail: 'An AI model may word an answer. Code holds each sentence to its source.',
  local: 'On your device',
  localDetail: 'The model runs in this browser, and downloads only if you agree.',
  update: 'Load the new version',
};

export type PageStrings = typeof page;

export type Availability =
  | 'inStock'
  | 'outOfStock'
  | 'soldOut'
  | 'limited'
  | 'preOrder'
  | 'backOrder'
  | 'madeToOrder'
  | 'discontinued'
  | 'inStoreOnly'
  | 'onlineOnly'
  | 'reserved';

/** The words that the importer adds to a site's own text. */
export interface ImportLabels {
  /** The title for footer text that has no heading. */
  footer: string;
  /** The title for the links to the owner's profiles on other sites. */
  links: string;
  /** Stands for the hours of a day on which the business is closed. */
  closed: string;
  /** Labels by schema.org property. One that is not listed is spelled out: `priceRange` becomes "price range". */
  properties: Record<'telephone' | 'email' | 'address' | 'openingHours' | 'offers' | 'availability', string> &
    Record<string, string>;
  /** A product's stock. */
  availability: Record<Availability, string>;
}

export const importer = {
  footer: 'Address and contact',
  links: 'Profile links',
  closed: 'closed',
  properties: {
    telephone: 'phone number',
    email: 'email',
    address: 'address',
    openingHours: 'opening hours',
    servesCuisine: 'cuisine',
    offers: 'price',
    availability: 'availability',
  },
  availability: {
    inStock: 'in stock',
    outOfStock: 'out of stock',
    soldOut: 'sold out',
    limited: 'in stock, in limited numbers',
    preOrder: 'available to pre-order',
    backOrder: 'out of stock, on back order',
    madeToOrder: 'made to order',
    discontinued: 'discontinued',
    inStoreOnly: 'available in store only',
    onlineOnly: 'available online only',
    reserved: 'reserved',
  },
} satisfies ImportLabels;

/** Sentences that the gateway appends to an answer from a web search. */
export const gateway = {
  unanswered: 'The facts that were found and verified do not answer this question.',
  theirVoice: 'Here “we” is the cited page speaking, and not this site.',
  searchFailed: 'A search failed, so this rests on fewer results than usual.',
  noSearch: 'The search failed, so there was nothing to read.',
  simulated: 'Simulated: these results and models are made up for a demonstration.',
};

export type GatewayNotices = typeof gateway;
