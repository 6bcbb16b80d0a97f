import type { CardData } from '../card-data.ts';

export default {
  ownPages: ['^ à propos', '^ qui sommes|suis', '^ présentation|about|profil|contact|cv'],
  definitions: ['^ le|la? @ est un|une|le|la'],
  streets: ['rue|avenue|boulevard|allée|impasse'],
  diminutives: [],
  brief: ['résumé|synthèse de? @? $'],
  suggestions: {
    person: [
      ['description', 'Qui est {name} ?'],
      ['projects', 'Projets'],
      ['skills', 'Compétences'],
      ['contact', 'Contact'],
    ],
    organisation: [
      ['description', 'Qui êtes-vous ?'],
      ['offerings', 'Que proposez-vous ?'],
      ['hours', 'Horaires'],
      ['prices', 'Tarifs'],
      ['contact', 'Comment vous contacter ?'],
    ],
  },
  facets: {
    description: {
      cues: [
        'de|sur @|lui|elle $',
        'de|sur ce|cette|@|le|la site|entreprise|société|association|magasin|boutique $',
        'qui est|êtes il|ce|@ $',
        'présentez|présente @ $',
        'ce est quoi @ $',
        'que est ce que ce? est? @ $',
      ],
      headings: ['^ à propos', '^ qui sommes|suis', '^ présentation|about|profil'],
    },
    offerings: {
      cues: [
        'que proposez|offrez|vendez|faites @ $',
        'que est ce que @ proposez|offrez|vendez|faites $',
        'quels * services|produits',
      ],
      headings: ['^ nos? services|produits|prestations|activités $'],
    },
    address: {
      cues: ['où êtes|est|habite @|il situés|situé|basé? $', 'où @ trouver $', 'adresse $'],
      headings: ['adresse|adresses|accès', 'nous trouver', 'contact'],
      says: ['habite|situés|situé|basé à', '^ adresse'],
    },
    hours: { cues: ['horaires', 'heures de ouverture'], headings: ['horaires'] },
    prices: { cues: ['tarifs', 'vos|les prix $'], headings: ['tarifs|prix'] },
    contact: {
      cues: ['@ contacter|joindre', 'contact', 'parler à un|une? humain|personne'],
      headings: ['contact|contacts|contacter'],
    },
    experience: {
      cues: ['expérience|parcours professionnelle|professionnel? $'],
      headings: ['expérience|expériences|parcours'],
    },
    skills: { cues: ['compétences|technologies'], headings: ['compétences|technologies'] },
    education: { cues: ['formation|études|diplôme|diplômes'], headings: ['formation|études'] },
    projects: { cues: ['projets|réalisations'], headings: ['projets|réalisations|portfolio'] },
    posts: { cues: ['blog|articles|actualités'], headings: ['^ blog|actualités|articles|posts $'] },
  },
} satisfies CardData;
