import type { GatewayNotices, ImportLabels, PageStrings } from '../en/owner.ts';

export const page = {
  eyebrow: 'Domande su',
  facts: 'Solo le informazioni di questo sito',
  factsDetail: 'Le risposte mostrano le loro fonti e avvisano quando non ce ne sono.',
  checked: 'Verificato prima che tu lo veda',
  checkedDetail: 'Un modello di IA può formulare la risposta. Ogni frase viene confrontata con la sua fonte.',
  local: 'Sul tuo dispositivo',
  localDetail: 'Il modello funziona in questo browser e si scarica solo con il tuo consenso.',
  update: 'Carica la nuova versione',
} satisfies PageStrings;

export const importer = {
  footer: 'Indirizzo e contatti',
  links: 'Profili online',
  closed: 'chiuso',
  properties: {
    telephone: 'telefono',
    email: 'email',
    address: 'indirizzo',
    openingHours: 'orari di apertura',
    offers: 'prezzo',
    availability: 'disponibilità',
  },
  availability: {
    inStock: 'disponibile',
    outOfStock: 'non disponibile',
    soldOut: 'esaurito',
    limited: 'disponibile in quantità limitata',
    preOrder: 'in preordine',
    backOrder: 'non disponibile, in riassortimento',
    madeToOrder: 'prodotto su ordinazione',
    discontinued: 'fuori produzione',
    inStoreOnly: 'solo in negozio',
    onlineOnly: 'solo online',
    reserved: 'riservato',
  },
} satisfies ImportLabels;

export const gateway = {
  unanswered: 'I fatti trovati e verificati non rispondono a questa domanda.',
  theirVoice: 'Qui «noi» indica la pagina citata, non questo sito.',
  searchFailed: 'Una ricerca non è riuscita, quindi la risposta si basa su meno risultati del solito.',
  noSearch: 'La ricerca non è riuscita, quindi non c’era nulla da leggere.',
  simulated: 'Simulazione: questi risultati e modelli sono inventati a scopo dimostrativo.',
} satisfies GatewayNotices;
