import type { ImportLabels } from '../en/importer.ts';

export default {
  footer: 'Dirección y contacto',
  links: 'Perfiles en redes',
  closed: 'cerrado',
  properties: {
    telephone: 'teléfono',
    email: 'correo',
    address: 'dirección',
    openingHours: 'horario',
    offers: 'precio',
  },
} satisfies ImportLabels;
