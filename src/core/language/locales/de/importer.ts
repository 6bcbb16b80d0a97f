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
  },
} satisfies ImportLabels;
