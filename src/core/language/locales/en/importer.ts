/** The words that the importer adds to a site's own text. */
export interface ImportLabels {
  /** The title for footer text that has no heading. */
  footer: string;
  /** The title for the links to the owner's profiles on other sites. */
  links: string;
  /** Stands for the hours of a day on which the business is closed. */
  closed: string;
  /** Labels by schema.org property. One that is not listed is spelled out: `priceRange` becomes "price range". */
  properties: Record<'telephone' | 'email' | 'address' | 'openingHours' | 'offers', string> & Record<string, string>;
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
  },
} satisfies ImportLabels;
