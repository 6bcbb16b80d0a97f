import type { CardData } from '../card-data.ts';

export default {
  ownPages: ['^ über|about|profil', '^ wer wir|ich', '^ kontakt|anfahrt|lebenslauf|impressum'],
  definitions: ['^ der|die|das? @ ist ein|eine|der|die|das'],
  streets: ['-strasse|strasse|-weg|-platz|-gasse|-allee'],
  diminutives: ['i'],
  brief: ['zusammenfassung|überblick $', 'fasse * zusammen $'],
  suggestions: {
    person: [
      ['description', 'Wer ist {name}?'],
      ['projects', 'Projekte'],
      ['skills', 'Kenntnisse'],
      ['contact', 'Kontakt'],
    ],
    organisation: [
      ['description', 'Was ist {name}?'],
      ['offerings', 'Was bieten Sie an?'],
      ['hours', 'Öffnungszeiten'],
      ['prices', 'Preise'],
      ['contact', 'Wie erreiche ich Sie?'],
    ],
  },
  facets: {
    description: {
      cues: [
        'über sich|@ $',
        'über die|das|den|diese|dieses|@ firma|unternehmen|geschäft|laden|seite|website $',
        'wer ist|sind|seid @|das $',
        'was ist das|@ hier? $',
      ],
      headings: ['^ über|about|profil', '^ wer wir|ich'],
    },
    offerings: {
      cues: [
        'was bieten|bietet|verkaufen|verkauft|machen|macht @ alles|so? an? $',
        'welche leistungen|angebote|produkte',
      ],
      headings: ['^ unsere|unser? leistungen|angebot|angebote|produkte|kurse $'],
    },
    address: {
      cues: ['wo ist|sind|seid|wohnt|sitzt @ $', 'wo finde|findet ich|man @ $', 'adresse|anschrift|standort|anfahrt'],
      headings: ['adresse|anschrift|standort|anfahrt', 'kontakt', 'impressum'],
      says: ['wohne|lebe in', '^ adresse|anschrift'],
    },
    hours: { cues: ['öffnungszeiten', 'wann * geöffnet|offen|auf $'], headings: ['öffnungszeiten'] },
    prices: { cues: ['preise|preisliste|tarife'], headings: ['preise|preisliste|tarife'] },
    contact: {
      cues: [
        'kontakt',
        'wie * @ erreichen|kontaktieren',
        'wie erreiche ich @',
        'mit einem? menschen|mitarbeiter sprechen',
      ],
      headings: ['kontakt'],
    },
    experience: { cues: ['berufserfahrung|werdegang'], headings: ['berufserfahrung|werdegang|erfahrung'] },
    skills: { cues: ['kenntnisse|fähigkeiten|skills'], headings: ['kenntnisse|fähigkeiten|skills|technologien'] },
    education: { cues: ['ausbildung|studium|abschluss', 'wo|was * studiert'], headings: ['ausbildung|studium'] },
    projects: { cues: ['projekte|referenzen'], headings: ['projekte|referenzen|portfolio'] },
    posts: { cues: ['blog|beiträge'], headings: ['^ blog|aktuelles|neuigkeiten|news|posts $'] },
  },
} satisfies CardData;
