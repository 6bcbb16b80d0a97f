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
  },
} satisfies ImportLabels;
