import type { GatewayNotices, ImportLabels, PageStrings } from '../en/owner.ts';

export const page = {
  eyebrow: 'Fragen zu',
  facts: 'Nur Angaben dieser Website',
  factsDetail: 'Antworten nennen ihre Quellen und sagen es, wenn es keine gibt.',
  checked: 'Geprüft, bevor Sie es sehen',
  checkedDetail: 'Ein KI-Modell kann die Antwort formulieren. Jeder Satz wird mit seiner Quelle abgeglichen.',
  local: 'Auf Ihrem Gerät',
  localDetail: 'Das Modell läuft in diesem Browser und wird nur mit Ihrer Zustimmung geladen.',
  update: 'Neue Version laden',
} satisfies PageStrings;

export const importer = {
  footer: 'Adresse und Kontakt',
  links: 'Profile im Netz',
  closed: 'geschlossen',
  properties: {
    telephone: 'Telefon',
    email: 'E-Mail',
    address: 'Adresse',
    openingHours: 'Öffnungszeiten',
    offers: 'Preis',
    availability: 'Verfügbarkeit',
  },
  availability: {
    inStock: 'auf Lager',
    outOfStock: 'nicht auf Lager',
    soldOut: 'ausverkauft',
    limited: 'begrenzt auf Lager',
    preOrder: 'vorbestellbar',
    backOrder: 'nicht auf Lager, nachbestellt',
    madeToOrder: 'wird auf Bestellung gefertigt',
    discontinued: 'nicht mehr im Sortiment',
    inStoreOnly: 'nur im Geschäft erhältlich',
    onlineOnly: 'nur online erhältlich',
    reserved: 'reserviert',
  },
} satisfies ImportLabels;

export const gateway = {
  unanswered: 'Die gefundenen und geprüften Fakten beantworten diese Frage nicht.',
  theirVoice: 'Mit „wir“ ist hier die zitierte Seite gemeint, nicht diese Website.',
  searchFailed: 'Eine Suche ist fehlgeschlagen, daher beruht dies auf weniger Ergebnissen als üblich.',
  noSearch: 'Die Suche ist fehlgeschlagen, daher gab es nichts zu lesen.',
  simulated: 'Simuliert: Diese Ergebnisse und Modelle sind für eine Vorführung erfunden.',
} satisfies GatewayNotices;
