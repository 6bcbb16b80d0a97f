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

export default {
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
