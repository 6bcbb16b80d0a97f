import type { ResearchStrings } from '../en/research.ts';

export default {
  webOffer: 'Op het web zoeken?',
  webLeaves:
    'Deze vraag gaat dan van uw apparaat naar {host} en wordt doorgegeven aan AI-modellen en een zoekmachine. Het antwoord komt niet van deze site.',
  webSimulated:
    'Deze vraag gaat dan van uw apparaat naar {host}. Dit is een demonstratie: de resultaten en de modellen zijn gesimuleerd.',
  webStored:
    'De vraag wordt daar ook bewaard om een AI-model te trainen. E-mailadressen en lange nummers worden eerst verwijderd; namen niet.',
  webStart: 'Zoeken',
  webSearching: 'Bezig met zoeken op het web…',
  webSteps: 'Stappen: {count}',
  webRoles: 'De leerling is een goedkoper AI-model, dat bij twijfel de leraar raadpleegt.',
  webCosts: 'Dit kostte de site {cost}; met alleen de leraar had het {alone} gekost.',

  planner: 'Plannen',
  searcher: 'Zoeken',
  triage: 'Sorteren',
  reader: 'Lezen',
  writer: 'Schrijven',
  student: 'Leerling',
  teacher: 'Leraar',
  tool: 'Hulpmiddel',
  escalated: 'Doorgestuurd',
  uncertified: 'Niet gecertificeerd',
  simulated: 'Gesimuleerd',
  stepFailed: 'Mislukt',

  webBusy: 'Er zijn op dit moment te veel zoekopdrachten. Probeer het later opnieuw.',
  webQuota: 'Het tegoed voor zoekopdrachten is voorlopig op.',
  webRefused: 'Deze vraag kan niet worden opgezocht.',
  webFailed: 'Dat is niet gelukt. Probeer het opnieuw.',

  codeHave: 'Ik heb een toegangscode',
  codeAgain: 'Andere code invoeren',
  codeLabel: 'Toegangscode',
  codeSend: 'Code gebruiken',
  codeAccepted: 'Uw toegangscode is geaccepteerd.',
  codeWrong: 'Die code is niet geaccepteerd.',
  codeBusy: 'Er zijn te veel pogingen gedaan. Probeer het later opnieuw.',
} satisfies ResearchStrings;
