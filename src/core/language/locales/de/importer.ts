import type { ImportLabels } from '../en/importer.ts';

export default {
  footer: 'Adresse und Kontakt',
  links: 'Profile im Netz',
  closed: 'geschlossen',
  properties: {
    telephone: 'Telefon',
    email: 'E-Mail',
    address: 'Adresse',
    openingHours: 'Öffnungszeiten',
    offers: 'Preis',
    availability: 'Verfügbarkeit',
  },
  availability: {
    inStock: 'auf Lager',
    outOfStock: 'nicht auf Lager',
    soldOut: 'ausverkauft',
    limited: 'begrenzt auf Lager',
    preOrder: 'vorbestellbar',
    backOrder: 'nicht auf Lager, nachbestellt',
    madeToOrder: 'wird auf Bestellung gefertigt',
    discontinued: 'nicht mehr im Sortiment',
    inStoreOnly: 'nur im Geschäft erhältlich',
    onlineOnly: 'nur online erhältlich',
    reserved: 'reserviert',
  },
} satisfies ImportLabels;
