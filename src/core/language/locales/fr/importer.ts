import type { ImportLabels } from '../en/importer.ts';

export default {
  footer: 'Adresse et contact',
  links: 'Profils en ligne',
  closed: 'fermé',
  properties: {
    telephone: 'téléphone',
    email: 'e-mail',
    address: 'adresse',
    openingHours: 'horaires',
    offers: 'prix',
    availability: 'disponibilité',
  },
  availability: {
    inStock: 'en stock',
    outOfStock: 'en rupture de stock',
    soldOut: 'épuisé',
    limited: 'en stock, en quantité limitée',
    preOrder: 'en précommande',
    backOrder: 'en rupture de stock, en réapprovisionnement',
    madeToOrder: 'fabriqué sur commande',
    discontinued: 'n’est plus commercialisé',
    inStoreOnly: 'en magasin uniquement',
    onlineOnly: 'en ligne uniquement',
    reserved: 'réservé',
  },
} satisfies ImportLabels;
