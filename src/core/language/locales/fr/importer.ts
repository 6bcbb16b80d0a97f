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
  },
} satisfies ImportLabels;
