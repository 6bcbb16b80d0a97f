import type { DraftData } from '../draft-data.ts';

const CHARGEABLE = ['kostenpflichtig', 'gebührenpflichtig']
  .flatMap((adjective) => ['', 'e', 'en', 'er', 'es', 'em'].map((ending) => adjective + ending))
  .join('|');

const drafts: DraftData = {
  ranks: [
    'praktikant/praktikum/azubi/auszubildende/werkstudent junior/assistent senior/manager/leiter direktor/chef/geschäftsführer',
    'anfänger/einsteiger/grundkenntnisse fortgeschritten experte/profi',
  ],
  contrasts: [
    'drinnen/innen draußen/außen',
    'vorher nachher/danach',
    'mindestens/minimal höchstens/maximal',
    'günstig/billig/niedrig teuer/hoch/höchste',
    'öffentlich privat',
    'mann/männlich frau/weiblich',
    'kind erwachsene',
    'warm kalt/kühl',
    'neu alt',
    'vorne hinten',
    'vormittag nachmittag abend/nacht',
    'täglich wöchentlich monatlich jährlich',
    'norden süden osten westen',
    'frühling sommer herbst winter',
    'import export',
    'hochladen herunterladen',
    'automatisch manuell',
    'rot grün blau gelb schwarz weiß braun rosa lila grau orange',
    'januar februar märz april mai juni juli august september oktober november dezember',
  ],
  per: 'pro je',
  paying: 'zahlen zahlt zahle bezahlen bezahlt bezahle gezahlt',
  absolutes: `alle allen aller alles sämtliche immer stets jederzeit unbegrenzt unbegrenzte beste besten bester bestes
    garantiert gesamte gesamten meisten experte expertin perfekt nur ausschließlich kostenlos kostenlose kostenlosen
    gratis gut gute guten hervorragend`,
  contrasting: 'aber jedoch allerdings andernfalls sofern',
  conditions: [
    ['nur|ausschließlich|lediglich', 'beschränkt|begrenzt auf'],
    ['auf|nach|mit anfrage|wunsch|vereinbarung|absprache|voranmeldung|termin|vorbestellung'],
    ['vorbehaltlich', 'je nach', 'abhängig von', 'nach verfügbarkeit'],
    ['maximal|höchstens|max'],
    ['mindestens|minimal|mind'],
    [
      'einige|manche|ausgewählte|ausgewählten|bestimmte|bestimmten|meisten|meist|meistens|normalerweise|oft|manchmal|üblicherweise',
      'in der regel',
      'kann|können * variieren|abweichen',
    ],
    ['gegen|mit * gebühr|aufpreis|zuschlag|entgelt', CHARGEABLE, 'kostet|kosten extra'],
  ],
  cues: {
    paid: [
      'gebühr|gebühren|aufpreis|zuschlag|kostet|kosten',
      CHARGEABLE,
      'extra|mehr zahlen|bezahlen',
      'muss|müssen * zahlen|bezahlen',
    ],
    reasoning: [
      'der|die nutzer|benutzer|besucher|frage fragt|möchte|will|lautet',
      'lass|lassen sie? mich|uns überlegen|nachdenken|sehen|prüfen',
      'ich muss|sollte|werde * antworten|beantworten',
      'schritt für schritt',
      'als eine? ki',
      '^ okay|hmm|moment',
    ],
    attribution: ['^ laut|gemäß dem? text', '^ der text sagt|besagt dass?'],
    citation: ['^ wie * * text|auszug|auszügen|website|webseite * $'],
    promptEcho: ['der|den|dieser|diesen|dem genannte|genannten? text|satz', 'in einem kurzen? satz'],
    courtesy: [
      '^ kann ich ihnen|dir? sonst? noch? * helfen|weiterhelfen $',
      '^ haben|hast sie|du noch? weitere? fragen $',
      '^ sonst noch etwas $',
      '^ ich hoffe das hilft * $',
    ],
    ignorance: [
      'keine informationen|information|angaben|details',
      'nichts über|zu|dazu|darüber',
      'weiß|wissen * nicht',
      'nicht * erwähnt|angegeben|genannt',
    ],
  },
};

export default drafts;
