import type { GatewayNotices } from '../en/gateway.ts';

export default {
  unanswered: 'Die gefundenen und geprüften Fakten beantworten diese Frage nicht.',
  theirVoice: 'Mit „wir“ ist hier die zitierte Seite gemeint, nicht diese Website.',
  searchFailed: 'Eine Suche ist fehlgeschlagen, daher beruht dies auf weniger Ergebnissen als üblich.',
  noSearch: 'Die Suche ist fehlgeschlagen, daher gab es nichts zu lesen.',
  simulated: 'Simuliert: Diese Ergebnisse und Modelle sind für eine Vorführung erfunden.',
} satisfies GatewayNotices;
