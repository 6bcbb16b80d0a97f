import { stemmer } from '@orama/stemmers/german';
import { makeStemmer } from '../../text/stemmer.ts';
import type { LanguageData } from '../language-data.ts';

const ONES = 'ein zwei drei vier fünf sechs sieben acht neun'.split(' ');
const TEENS = 'zehn elf zwölf dreizehn vierzehn fünfzehn sechzehn siebzehn achtzehn neunzehn'.split(' ');
const TENS = 'zwanzig dreißig vierzig fünfzig sechzig siebzig achtzig neunzig'.split(' ');
const UNDER_HUNDRED = [...ONES, ...TEENS, ...TENS.flatMap((ten) => [ten, ...ONES.map((one) => `${one}und${ten}`)])];

// A number is written as one word, so each has to be listed.
const numberWords = [
  ...UNDER_HUNDRED.map((word, at): [string, number] => [word, at + 1]),
  ...ONES.flatMap((one, at): [string, number][] => [
    [`${one}hundert`, (at + 1) * 100],
    [`${one}hundertfünfzig`, (at + 1) * 100 + 50],
    [`${one}tausend`, (at + 1) * 1000],
  ]),
];

export const grammar = {
  stem: makeStemmer({
    stemmer,
    before: [
      // Umlauts are often typed as "ae", "oe" and "ue".
      [/(?:(?<![aeq])(u)|([ao]))e(?=[^aeiou])/g, '$1$2'],
      [/^(ab|an|auf|aus|ein|mit|vor|zu|zuruck|her)?ge(.{2,}[^aeio]e?t)(e[mnrs]?|s)?$/, '$1$2'],
      [/(?<=er)in(nen)?$/, ''],
    ],
    after: [
      [/(?<=.{4})(e?t)+$/, ''],
      [/(?<=...)ung$/, ''],
      [/(?<=...)(i?er|i)$/, ''],
      [/(?<=...[aoy])s$/, ''],
    ],
    irregular: `geben:gibt,gab,gegeben nehmen:nimmt,nahm,genommen gehen:geht,ging,gegangen sprechen:spricht,gesprochen
      schreiben:schrieb,geschrieben finden:fand,gefunden bringen:brachte,gebracht bieten:geboten,anbieten,angeboten
      helfen:hilft,Hilfe sehen:sieht,gesehen gelten:gilt,gültig enthalten:enthält schließen:geschlossen
      reparieren:Reparatur zahlen:bezahlen sterben:starb,gestorben,Tod geboren:Geburt beginnen:begann,begonnen
      öffnen:offen wiegen:Gewicht installieren:Installation stornieren:Storno montieren:Montage senden:gesendet
      versenden:Versand,versandt zurückgeben:Rückgabe bauen:baut studieren:Studium fahren:fuhr,gefahren`,
    apart: `Zahl Leiter Messe,Messen Reifen,Reifens Wagen,Wagens Steuer,Steuern Bild,Bilder,Bildern Bildung Server Güter
      Zeitung,Zeitungen Führung,Führungen Anfänger,Anfängern Buch,Bücher,Büchern Erfolg Runde,Runden Liege Stelle
      Nutzer,Nutzern,Benutzer,Benutzern Arbeiter,Arbeitern Mieter,Mietern`,
  }),
  expansions: {
    ...{ im: 'in dem', ins: 'in das', zum: 'zu dem', zur: 'zu der', vom: 'von dem', beim: 'bei dem', fürs: 'für das' },
    ...{ gibts: 'gibt es', gehts: 'geht es', wieviel: 'wie viel', wieviele: 'wie viele', wielange: 'wie lange' },
    ...{ fuer: 'für', ueber: 'über', koennen: 'können', hab: 'habe', nix: 'nichts', nen: 'einen', inkl: 'inklusive' },
    ...{ info: 'information', infos: 'informationen', vs: 'versus', öffnungszeit: 'öffnungs zeiten' },
    ...{ lieferzeit: 'liefer dauer', wartezeit: 'warte dauer', bearbeitungszeit: 'bearbeitungs dauer' },
  },
  elisions: {},
  matchesPieces: true,
  compoundHeads: `kosten preis preise gebühr gebühren zeiten dauer frist fristen zahlung nummer adresse möglichkeit
    möglichkeiten bedingungen methoden`,
  stop: `der die das den dem des ein eine einen einem einer eines dieser diese dieses diesen diesem dies jener jene jenes
    jeder jede jedes jeden jedem einige manche solche irgendein irgendeine irgendwelche andere anderer anderes anderen
    ich mich mir mein meine meinen meinem meiner meines wir uns unser unsere unseren unserem unserer unseres du dich dir
    dein deine deinen deinem deiner ihr euch euer eure euren eurem eurer sie ihnen ihre ihren ihrem ihrer ihres er ihn ihm
    sein seine seinen seinem seiner es s man sich selbst da dort hier dafür dazu davon damit dabei darauf darin darüber
    bin bist ist sind seid war waren wäre wären gewesen habe hast hat haben habt hatte hatten hätte hätten gehabt werde
    wirst wird werden werdet wurde wurden würde würden worden kann kannst können könnt konnte könnte könnten darf darfst
    dürfen soll sollen sollte sollten muss musst müssen müsste will wollen möchte möchten mag tun tut
    an am auf aus bei bis durch für gegen in mit nach per pro seit um von vor zu über während innerhalb je ab
    und sowie oder aber sondern wenn falls dann als denn weil ob obwohl jedoch dass so also auch sehr zu mal doch noch
    schon wieder eigentlich wirklich ganz sogar etwa eben halt was welche welcher welches welchen welchem wer wen wem
    wessen wann wo wohin woher warum wieso weshalb wofür womit wozu wie viel viele nicht kein keine keinen keinem keiner
    keines weder ja nein ok okay oh äh hm hmm bitte hallo hi hey danke entschuldigung herr etwas jemand sonst
    vielleicht usw beide beides leider natürlich gern gerne`,
  abbreviations:
    'hr dr prof str nr tel ca bzw inkl zzgl exkl ggf evtl vgl max mind min std mwst z z.b d.h u.a mo di mi do fr sa so #',

  yes: 'ja jawohl klar natürlich selbstverständlich wahr',
  no: 'nein nö falsch',
  negators:
    'nicht kein keine keinen keinem keiner keines keinerlei keinesfalls nie niemals nichts niemand nirgends nirgendwo weder nein',
  noNegatesVerbs: false,
  excluders: 'ohne außer ausgenommen',
  negativePrefixes: '',
  opposites: {
    ...{ geschlossen: 'geöffnet', ruhetag: 'geöffnet', verboten: 'erlaubt', untersagt: 'erlaubt' },
    ...{ unerwünscht: 'erwünscht', unzulässig: 'zulässig', unmöglich: 'möglich', unzugänglich: 'zugänglich' },
    ...{ inkompatibel: 'kompatibel', unnötig: 'nötig', optional: 'erforderlich', freiwillig: 'erforderlich' },
    ...{ ausgeschlossen: 'möglich', ungeeignet: 'geeignet', unsicher: 'sicher', ungültig: 'gültig' },
  },
  clauseBreaks: 'aber sondern obwohl wohingegen weil andernfalls wenn falls sofern',
  and: 'und sowie plus',
  or: 'oder bzw',

  auxiliaries: `bin bist ist sind seid war waren wäre habe hast hat haben habt hatte hatten wird werden wurde wurden würde
    würden kann kannst können könnt könnte könnten darf dürfen soll sollte muss müssen gibt geht kostet dauert`,
  questionWords:
    'was welche welcher welches welchen welchem wer wen wem wessen wann wo wohin woher warum wieso weshalb wofür womit wozu wie',
  pronouns: 'es dies dieser diese dieses er ihn ihm dort da dafür dazu davon damit dabei darauf darin darüber',
  personPronouns: 'er ihn ihm sein seine seinen seinem seiner',
  thingPronouns: 'dies dieses dafür dazu davon darin darüber',
  subjects: 'ich du er sie es wir ihr man',
  firstSingular: 'ich mich mir mein meine meinen meinem meiner',
  firstPlural: 'wir unser unsere unseren unserem unserer',
  secondPerson: 'du dich dir dein deine deinen sie ihre ihren ihr euch eure',
  capitalsMarkNames: false,

  decimal: ',',
  numbers: {
    ...Object.fromEntries(numberWords),
    ...{ null: 0, eins: 1, eine: 1, einen: 1, einem: 1, einer: 1, eines: 1, hundert: 100, tausend: 1000 },
    ...{ million: 1e6, millionen: 1e6, halbe: 0.5, halben: 0.5, halbes: 0.5, anderthalb: 1.5, dutzend: 12 },
  },
  units: {
    usd: '$ usd dollar',
    gbp: '£ gbp pfund',
    eur: '€ eur euro euros',
    chf: 'chf franken',
    inr: '₹ inr rupie rupien',
    percent: '% prozent',
    second: 'sekunde sekunden sek',
    minute: 'minute minuten min',
    hour: 'stunde stunden std h',
    day: 'tag tage tagen tages',
    week: 'woche wochen',
    month: 'monat monate monaten monats',
    year: 'jahr jahre jahren jahres',
    mile: 'meile meilen',
    km: 'km kilometer kilometern',
    meter: 'm meter metern',
    cm: 'cm zentimeter zentimetern',
    mm: 'mm millimeter millimetern',
    inch: 'zoll',
    kg: 'kg kilo kilogramm',
    gram: 'g gramm',
    liter: 'l liter litern',
    mb: 'mb megabyte',
    gb: 'gb gigabyte',
    tb: 'tb terabyte',
  },
  clock: {
    am: 'morgens vormittags früh',
    pm: 'nachmittags abends',
    mark: 'uhr h',
    named: { mitternacht: 0 },
    at: 'um ab gegen',
  },
  days: [
    'Montag montags mo',
    'Dienstag dienstags di',
    'Mittwoch mittwochs mi',
    'Donnerstag donnerstags do',
    'Freitag freitags fr',
    'Samstag samstags samstagen sonnabend sonnabends sa',
    'Sonntag sonntags sonntagen so',
  ],
  doubtfulDays: 'so',
  dayGroups: [
    { phrases: ['wochentags|wochentagen', 'unter der woche'], days: [0, 1, 2, 3, 4] },
    { phrases: ['wochenende|wochenenden|wochenends'], days: [5, 6] },
    { phrases: ['täglich', 'jeden tag', 'sieben|7 tage die|pro woche'], days: [0, 1, 2, 3, 4, 5, 6] },
  ],
  through: 'bis',
  between: 'zwischen',
} satisfies Partial<LanguageData>;
