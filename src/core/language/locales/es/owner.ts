import type { GatewayNotices, ImportLabels, PageStrings } from '../en/owner.ts';

export const page = {
  eyebrow: 'Pregunta sobre',
  facts: 'Solo los datos de este sitio',
  factsDetail: 'Las respuestas muestran sus fuentes y avisan cuando no las hay.',
  checked: 'Verificado antes de mostrarse',
  checkedDetail: 'Un modelo de IA puede redactar la respuesta. El código coteja cada frase con su fuente.',
  local: 'En tu dispositivo',
  localDetail: 'El modelo se ejecuta en este navegador y solo se descarga si lo aceptas.',
  update: 'Cargar la nueva versión',
} satisfies PageStrings;

export const importer = {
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

export const gateway = {
  unanswered: 'Los datos encontrados y comprobados no responden a esta pregunta.',
  theirVoice: 'Aquí «nosotros» es la página citada, no este sitio.',
  searchFailed: 'Una búsqueda falló, así que esto se basa en menos resultados de lo habitual.',
  noSearch: 'La búsqueda falló, así que no hubo nada que leer.',
  simulated: 'Simulación: estos resultados y modelos son inventados para una demostración.',
} satisfies GatewayNotices;
