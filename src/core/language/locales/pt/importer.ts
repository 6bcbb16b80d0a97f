import type { ImportLabels } from '../en/importer.ts';

export default {
  footer: 'Endereço e contato',
  links: 'Perfis nas redes',
  closed: 'fechado',
  properties: {
    telephone: 'telefone',
    email: 'e-mail',
    address: 'endereço',
    openingHours: 'horário de funcionamento',
    offers: 'preço',
  },
} satisfies ImportLabels;
