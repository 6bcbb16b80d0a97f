import type { ImportLabels } from '../en/importer.ts';

export default {
  footer: 'Dirección y contacto',
  closed: 'cerrado',
  properties: {
    telephone: 'teléfono',
    email: 'correo',
    address: 'dirección',
    openingHours: 'horario',
    offers: 'precio',
  },
} satisfies ImportLabels;
