import type { GatewayNotices } from '../en/gateway.ts';

export default {
  unanswered: 'I fatti trovati e verificati non rispondono a questa domanda.',
  theirVoice: 'Qui «noi» indica la pagina citata, non questo sito.',
  searchFailed: 'Una ricerca non è riuscita, quindi la risposta si basa su meno risultati del solito.',
  noSearch: 'La ricerca non è riuscita, quindi non c’era nulla da leggere.',
  simulated: 'Simulazione: questi risultati e modelli sono inventati a scopo dimostrativo.',
} satisfies GatewayNotices;
