import type { ImportLabels } from '../en/importer.ts';

export default {
  footer: 'Adres en contact',
  links: 'Online profielen',
  closed: 'gesloten',
  properties: {
    telephone: 'telefoonnummer',
    email: 'e-mail',
    address: 'adres',
    openingHours: 'openingstijden',
    offers: 'prijs',
    availability: 'beschikbaarheid',
  },
  availability: {
    inStock: 'op voorraad',
    outOfStock: 'niet op voorraad',
    soldOut: 'uitverkocht',
    limited: 'beperkt op voorraad',
    preOrder: 'vooraf te bestellen',
    backOrder: 'niet op voorraad, in nabestelling',
    madeToOrder: 'op bestelling gemaakt',
    discontinued: 'uit het assortiment',
    inStoreOnly: 'alleen in de winkel',
    onlineOnly: 'alleen online',
    reserved: 'gereserveerd',
  },
} satisfies ImportLabels;
