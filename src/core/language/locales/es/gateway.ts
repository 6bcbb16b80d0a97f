import type { GatewayNotices } from '../en/gateway.ts';

export default {
  unanswered: 'Los datos encontrados y comprobados no responden a esta pregunta.',
  theirVoice: 'Aquí «nosotros» es la página citada, no este sitio.',
  searchFailed: 'Una búsqueda falló, así que esto se basa en menos resultados de lo habitual.',
  noSearch: 'La búsqueda falló, así que no hubo nada que leer.',
  simulated: 'Simulación: estos resultados y modelos son inventados para una demostración.',
} satisfies GatewayNotices;
