import type { PageStrings } from '../en/page.ts';

export default {
  eyebrow: 'Domande su',
  facts: 'Solo le informazioni di questo sito',
  factsDetail: 'Le risposte mostrano le loro fonti e avvisano quando non ce ne sono.',
  checked: 'Verificato prima che tu lo veda',
  checkedDetail: 'Un modello di IA può formulare la risposta. Ogni frase viene confrontata con la sua fonte.',
  local: 'Sul tuo dispositivo',
  localDetail: 'Il modello funziona in questo browser e si scarica solo con il tuo consenso.',
  update: 'Carica la nuova versione',
} satisfies PageStrings;
