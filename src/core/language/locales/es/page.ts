import type { PageStrings } from '../en/page.ts';

export default {
  eyebrow: 'Pregunta sobre',
  facts: 'Solo los datos de este sitio',
  factsDetail: 'Las respuestas muestran sus fuentes y avisan cuando no las hay.',
  checked: 'Verificado antes de mostrarse',
  checkedDetail: 'Un modelo de IA puede redactar la respuesta. El código coteja cada frase con su fuente.',
  local: 'En tu dispositivo',
  localDetail: 'El modelo se ejecuta en este navegador y solo se descarga si lo aceptas.',
  update: 'Cargar la nueva versión',
} satisfies PageStrings;
