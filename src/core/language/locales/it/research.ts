import type { ResearchStrings } from '../en/research.ts';

export default {
  webOffer: 'Vuoi cercare sul web?',
  webLeaves:
    'Questa domanda verrebbe inviata dal tuo dispositivo a {host}, che la inoltra a modelli di IA e a un motore di ricerca. La risposta non sarebbe di questo sito.',
  webSimulated:
    'Questa domanda verrebbe inviata dal tuo dispositivo a {host}. È una dimostrazione: i risultati e i modelli sono simulati.',
  webStored:
    'La domanda viene anche conservata lì per addestrare un modello di IA. Prima vengono rimossi gli indirizzi email e i numeri lunghi, ma non i nomi.',
  webStart: 'Cerca',
  webSearching: 'Ricerca sul web in corso…',
  webSteps: 'Passaggi: {count}',
  webRoles: 'Lo studente è un modello di IA più economico, che si rivolge all’insegnante quando è incerto.',
  webCosts: 'Al sito è costato {cost}; con il solo insegnante sarebbe costato {alone}.',

  planner: 'Pianificazione',
  searcher: 'Ricerca',
  triage: 'Selezione',
  reader: 'Lettura',
  writer: 'Scrittura',
  student: 'Studente',
  teacher: 'Insegnante',
  tool: 'Strumento',
  escalated: 'Inoltrato',
  uncertified: 'Non certificato',
  simulated: 'Simulato',
  stepFailed: 'Non riuscito',

  webBusy: 'Al momento ci sono troppe ricerche. Riprova più tardi.',
  webQuota: 'Per ora la quota di ricerche è esaurita.',
  webRefused: 'Non è possibile cercare questa domanda.',
  webFailed: 'Qualcosa non ha funzionato. Riprova, per favore.',

  codeHave: 'Ho un codice di accesso',
  codeAgain: 'Inseriscine un altro',
  codeLabel: 'Codice di accesso',
  codeSend: 'Usa il codice',
  codeAccepted: 'Il tuo codice di accesso è stato accettato.',
  codeWrong: 'Il codice non è stato accettato.',
  codeBusy: 'Troppi tentativi. Riprova più tardi.',
} satisfies ResearchStrings;
