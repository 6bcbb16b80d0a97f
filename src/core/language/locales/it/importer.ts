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
  },
} satisfies ImportLabels;
