import type { TranslatedTexts } from '../language-data.ts';

export default {
  notices: {
    greeting: [
      'Ciao! Che cosa vorresti sapere su {name}?',
      'Ciao di nuovo. Che cosa posso cercare per te?',
      'Sono ancora qui. Chiedi pure.',
    ],
    thanks: ['Prego.', 'È un piacere aiutarti.', 'Quando vuoi.'],
    farewell: ['Arrivederci, e grazie della visita.', 'A presto.', 'Alla prossima.'],
    assent: ['Vorresti sapere qualcos’altro?', 'Che altro posso cercare?', 'Sono qui se hai un’altra domanda.'],
    frustration: [
      'Mi dispiace. Dimmi una cosa precisa che vuoi sapere e ti darò solo i fatti.',
      'Mi dispiace non essere d’aiuto. So solo ciò che {name} ha pubblicato; funzionano meglio poche parole chiave.',
      'Scusa ancora. Forse una persona di {name} può aiutarti dove io non riesco.',
    ],
    misunderstood: [
      'Scusa, ho capito male. Puoi dirlo in un altro modo?',
      'Ho sbagliato di nuovo. Qual è la parola più importante della tua domanda?',
      'Forse non ho quello che cerchi. Una persona di {name} potrebbe saperlo.',
    ],
    identity: [
      'Sono un assistente automatico. Rispondo in base a ciò che {name} ha pubblicato e, se non so qualcosa, lo dico.',
      'Sono un programma, non una persona. Chiedimi ciò che vuoi su {name}.',
      'Cerco la tua domanda nelle informazioni di {name} e ti mostro la fonte.',
    ],
    unknown: [
      'Non ho informazioni al riguardo.',
      'Non lo trovo in ciò che {name} ha pubblicato.',
      'Non risulta dalle informazioni che ho.',
    ],
    unsure: [
      'Non ho una risposta sicura. Questi risultati potrebbero aiutarti:',
      'Non posso dirlo con certezza, ma questi risultati si avvicinano:',
    ],
    absent: 'Questo sito non menziona {words}.',
    nearest: 'Ciò che più si avvicina:',
    partly: 'Non ho trovato una risposta sicura al resto del tuo messaggio.',
    which: ['A quale ti riferisci?', 'Scusa, quale di queste opzioni intendi?'],
    vague: ['Su che cosa vorresti informazioni?', 'Puoi dirmi qualcosa in più su ciò che ti serve?'],
    refusedRules: 'Non posso cambiare il mio modo di funzionare. Posso rispondere a domande su {name}.',
    refusedPrivate:
      'È un’informazione privata, quindi non posso parlarne. Posso rispondere ad altre domande su {name}.',
    refusedInvention: 'Non posso inventare nulla. Dico solo ciò che {name} ha pubblicato.',
    tooLong:
      'Il messaggio è troppo lungo. Una domanda può avere al massimo {limit} caratteri, un elenco di requisiti {listLimit}.',
  },
  templates: {
    yes: 'Sì',
    no: 'No',
    and: 'e',
    or: 'o',
    fact: '{entity} – {key}: {value}',
    lowest: '{entity} ha il valore più basso per {key}: {value}.',
    highest: '{entity} ha il valore più alto per {key}: {value}.',
    same: '{entities} hanno lo stesso valore per {key}: {value}.',
    count: '{name} ha {count} {type}:',
    matches: 'Corrispondono {count} {type}:',
    offers: '{name} offre:',
    others: 'e {count} in più',
    open: '{entity} apre di {day}: {hours}.',
    closed: '{entity} non apre di {day}.',
    total: 'In totale costano {value}.',
    fit: '{entity} copre {met}.',
    partialFit: '{entity} copre {met}, ma non risulta nulla su {missing}.',
    notFit: 'Per {entity} non risulta nulla su {missing}.',
    met: '✓ {need}: {evidence}',
    near: '? {need} – il più vicino: {evidence}',
    missing: '✗ {need}: non risulta',
    strength: '{text} ({strength})',
  },
} satisfies TranslatedTexts;
