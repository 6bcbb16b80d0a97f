import type { ImportLabels } from '../en/importer.ts';

export default {
  footer: 'Indirizzo e contatti',
  links: 'Profili online',
  closed: 'chiuso',
  properties: {
    telephone: 'telefono',
    email: 'email',
    address: 'indirizzo',
    openingHours: 'orari di apertura',
    offers: 'prezzo',
    availability: 'disponibilità',
  },
  availability: {
    inStock: 'disponibile',
    outOfStock: 'non disponibile',
    soldOut: 'esaurito',
    limited: 'disponibile in quantità limitata',
    preOrder: 'in preordine',
    backOrder: 'non disponibile, in riassortimento',
    madeToOrder: 'prodotto su ordinazione',
    discontinued: 'fuori produzione',
    inStoreOnly: 'solo in negozio',
    onlineOnly: 'solo online',
    reserved: 'riservato',
  },
} satisfies ImportLabels;
