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
    availability: 'disponibilidad',
  },
  availability: {
    inStock: 'en stock',
    outOfStock: 'sin stock, agotado',
    soldOut: 'agotado',
    limited: 'en stock, pocas unidades',
    preOrder: 'en preventa',
    backOrder: 'sin stock, pendiente de reposición',
    madeToOrder: 'fabricado por encargo',
    discontinued: 'descatalogado',
    inStoreOnly: 'solo en tienda',
    onlineOnly: 'solo en línea',
    reserved: 'reservado',
  },
} satisfies ImportLabels;
