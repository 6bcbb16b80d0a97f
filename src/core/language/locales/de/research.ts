import type { ResearchStrings } from '../en/research.ts';

export default {
  webOffer: 'Im Web suchen?',
  webLeaves:
    'Diese Frage würde Ihr Gerät verlassen und an {host} gehen, von dort an KI-Modelle und eine Suchmaschine. Die Antwort käme nicht von dieser Website.',
  webSimulated:
    'Diese Frage würde Ihr Gerät verlassen und an {host} gehen. Es ist eine Vorführung: Ergebnisse und Modelle sind simuliert.',
  webStored:
    'Die Frage wird dort auch gespeichert, um ein KI-Modell zu trainieren. E-Mail-Adressen und lange Zahlen werden vorher entfernt, Namen nicht.',
  webStart: 'Suchen',
  webSearching: 'Suche im Web …',
  webSteps: 'Schritte: {count}',
  webRoles: 'Der Schüler ist ein günstigeres KI-Modell, das im Zweifel den Lehrer fragt.',
  webCosts: 'Das kostete die Website {cost}; der Lehrer allein hätte {alone} gekostet.',

  planner: 'Planen',
  searcher: 'Suchen',
  triage: 'Sichten',
  reader: 'Lesen',
  writer: 'Schreiben',
  student: 'Schüler',
  teacher: 'Lehrer',
  tool: 'Werkzeug',
  escalated: 'Weitergegeben',
  uncertified: 'Nicht zertifiziert',
  simulated: 'Simuliert',
  stepFailed: 'Fehlgeschlagen',

  webBusy: 'Gerade gab es zu viele Suchen. Bitte versuchen Sie es später.',
  webQuota: 'Das Kontingent für Suchen ist vorerst aufgebraucht.',
  webRefused: 'Nach dieser Frage kann nicht gesucht werden.',
  webFailed: 'Das hat nicht geklappt. Bitte versuchen Sie es erneut.',

  codeHave: 'Ich habe einen Zugangscode',
  codeAgain: 'Anderen eingeben',
  codeLabel: 'Zugangscode',
  codeSend: 'Code verwenden',
  codeAccepted: 'Ihr Zugangscode wurde angenommen.',
  codeWrong: 'Dieser Code wurde nicht angenommen.',
  codeBusy: 'Es gab zu viele Versuche. Bitte versuchen Sie es später.',
} satisfies ResearchStrings;
