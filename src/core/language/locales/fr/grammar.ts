import { stemmer } from '@orama/stemmers/french';
import { makeStemmer } from '../../text/stemmer.ts';
import type { LanguageData } from '../language-data.ts';

export const grammar = {
  stem: makeStemmer({
    stemmer,
    before: [
      [/œ/g, 'oe'],
      [/(?<=..)ee(s?)$/, 'ée$1'],
      [/(?<=..)iere(s?)$/, 'ière$1'],
      [/(?<=..)issons$/, 'issez'],
    ],
    after: [
      // Snowball keeps these verb endings, since some nouns have them too. Here verbs and nouns both lose them.
      [/(?<=.{4})(on|ent)$/, ''],
      [/(?<=...)[es]$/, ''],
      [/(?<=..(d|tt))r$/, ''],
      [/(?<=..)y$/, 'i'],
      [/(?<=..)([lnt])\1$/, '$1'],
    ],
    irregular: `ouvrir:ouvert,ouverture offrir:offert livrer:livraison payer:payons,paient,paiement faire:faisons,faisait
      prendre:prend,prenez,prennent,pris comprendre:comprend,comprenez,comprennent,compris inclure:inclus,inclut,incluent
      permettre:permet,permis admettre:admet,admis mettre:met,mis vendre:vendu venir:vient,viennent,venu
      recevoir:reçoit,reçu,recevez savoir:sait,savez connaître:connaît,connu,connaissez écrire:écrit,écrivez
      construire:construit,construction produire:produisez,production naître:naissance mourir:mort,meurt
      fermer:fermeture envoyer:envoi durer:durons louer:louons,louent,location obtenir:obtient,obtenu
      contenir:contient,contenu servir:sert créer:création,créons travailler:travail,travaux nouveau:nouvel,nouvelle
      gratuit:gratuitement`,
    apart: `livres mer,mers mère,mères marché,marchés poisson,poissons patient,patients parent,parents course,courses foie
      saison,saisons sortie,sorties élèves débutant,débutants,débutante montant,montants partir parti,partis prise,prises
      arrivée,arrivées données moyenne utilisateur,utilisateurs composant,composants classe,classes`,
  }),
  expansions: {
    ...{ au: 'à le', aux: 'à les', du: 'de le', aujourdhui: 'aujourdhui', quelquun: 'quelquun' },
    ...{ svp: 'si il vous plaît', stp: 'si il te plaît', bjr: 'bonjour', slt: 'salut', cb: 'carte bancaire' },
    ...{ rdv: 'rendez vous', pk: 'pourquoi', pq: 'pourquoi', bcp: 'beaucoup', info: 'information', vs: 'versus' },
    // Elisions that are often typed without their apostrophe.
    ...{ cest: 'ce est', jai: 'je ai', nest: 'ne est', quest: 'que est', ya: 'y a', sil: 'si il' },
  },
  elisions: {
    ...{ l: 'le', d: 'de', j: 'je', m: 'me', t: 'te', s: 'se', c: 'ce', n: 'ne', qu: 'que' },
    ...{ jusqu: 'jusque', lorsqu: 'lorsque', puisqu: 'puisque', quoiqu: 'quoique' },
  },
  matchesPieces: true,
  compoundHeads: '',
  stop: `le la les un une des ce cet cette ces ceci cela ça celui celle ceux celles ci quelque quelques chaque autre autres
    tel telle je me moi mon ma mes nous notre nos tu te toi ton ta tes vous votre vos il elle ils elles on lui eux leur
    leurs se soi son sa ses y en t ici être suis es est sommes êtes sont était étaient été sera seront serait soit avoir ai
    as a avons avez ont avait avaient eu aura aurait auriez pouvoir peux peut pouvons pouvez peuvent puis pourrais
    pourrait pourriez pourra dois doit devons devez doivent devrais devrait faut faire fais fait faisons faites font
    de dans sur par pour avec chez vers dès depuis pendant durant jusque lors parmi via et ou mais si alors donc que
    parce car puisque lorsque quoique tandis cependant toutefois pourtant aussi également très trop juste vraiment assez
    même encore déjà plus quoi quel quelle quels quelles lequel laquelle lesquels lesquelles qui dont quand pourquoi
    comment combien comme ne pas ni non oui ouais ok oh euh ah bon ben plaît bonjour bonsoir salut merci pardon désolé
    monsieur madame quelquun etc malheureusement heureusement effectivement`,
  abbreviations: 'm mme mlle dr st ste av bd tél env cf ex p lun mar jeu ven sam dim',

  yes: 'oui ouais vrai absolument effectivement',
  no: 'non faux',
  negators: 'ne pas jamais aucun aucune aucuns rien ni nullement guère',
  noNegatesVerbs: false,
  excluders: 'sans sauf excepté hormis hors non',
  negativePrefixes: 'non',
  opposites: Object.fromEntries(
    Object.entries({
      ouvert: 'fermé fermée fermés fermées fermons fermez ferment',
      autorisé: 'interdit interdite interdits interdites',
      accepté: 'refusé refusée refusés refusées refusons',
      possible: 'impossible',
      disponible: 'indisponible indisponibles',
      accessible: 'inaccessible inaccessibles',
      compatible: 'incompatible incompatibles',
      obligatoire: 'facultatif facultative facultatifs facultatives optionnel optionnelle',
      inclus: 'exclu exclue exclus exclues',
      adapté: 'inadapté inadaptée',
    }).flatMap(([word, forms]) => forms.split(' ').map((form) => [form, word])),
  ),
  clauseBreaks: 'mais cependant toutefois pourtant tandis quoique parce car puisque sinon si',
  and: 'et',
  or: 'ou',

  // The verb "a" is left out: with accents folded, it equals the preposition "à".
  auxiliaries: `suis es est sommes êtes sont était étaient sera serait ai as avons avez ont avait auriez peux peut pouvons
    pouvez peuvent puis pourrais pourrait pourriez dois doit doivent faut fait faites font coûte coûtent dure durent`,
  questionWords:
    'que quoi quel quelle quels quelles lequel laquelle lesquels lesquelles qui quand où pourquoi comment combien',
  pronouns: 'ça cela ceci celui celle ceux celles il elle ils elles lui eux y son sa ses',
  personPronouns: 'elle lui son sa ses',
  thingPronouns: 'ça cela ceci celui celle',
  subjects: 'je tu il elle on nous vous ils elles ce ça',
  firstSingular: 'je moi mon ma mes',
  firstPlural: 'nous notre nos',
  secondPerson: 'tu te toi ton ta tes vous votre vos',
  capitalsMarkNames: true,

  decimal: ',',
  numbers: {
    ...{ zéro: 0, un: 1, une: 1, deux: 2, trois: 3, quatre: 4, cinq: 5, six: 6, sept: 7, huit: 8, neuf: 9, dix: 10 },
    ...{ onze: 11, douze: 12, treize: 13, quatorze: 14, quinze: 15, seize: 16, vingt: 20, vingts: 20, trente: 30 },
    ...{ quarante: 40, cinquante: 50, soixante: 60, septante: 70, huitante: 80, nonante: 90, cent: 100, cents: 100 },
    ...{ mille: 1000, million: 1e6, millions: 1e6, demi: 0.5, douzaine: 12 },
  },
  units: {
    usd: '$ usd dollar dollars',
    gbp: '£ gbp',
    eur: '€ eur euro euros',
    chf: 'chf franc francs',
    inr: '₹ inr roupie roupies',
    percent: '% pourcent',
    second: 'seconde secondes sec',
    minute: 'minute minutes min mn',
    hour: 'heure heures h',
    day: 'jour jours j',
    week: 'semaine semaines',
    month: 'mois',
    year: 'an ans année années',
    km: 'km kilomètre kilomètres',
    meter: 'm mètre mètres',
    cm: 'cm centimètre centimètres',
    mm: 'mm millimètre millimètres',
    inch: 'pouce pouces',
    kg: 'kg kilo kilos kilogramme kilogrammes',
    gram: 'g gramme grammes',
    liter: 'l litre litres',
    mb: 'mo mégaoctet mégaoctets',
    gb: 'go gigaoctet gigaoctets',
    tb: 'to téraoctet téraoctets',
  },
  clock: {
    am: 'matin',
    pm: 'soir',
    mark: 'h heure heures',
    named: { midi: 720, minuit: 0 },
    at: 'à dès vers avant après',
    joins: 'de le',
  },
  days: [
    'lundi lundis lun',
    'mardi mardis mar',
    'mercredi mercredis mer',
    'jeudi jeudis jeu',
    'vendredi vendredis ven',
    'samedi samedis sam',
    'dimanche dimanches dim',
  ],
  doubtfulDays: 'mer jeu sam',
  dayGroups: [
    { phrases: ['en semaine', 'jours de semaine'], days: [0, 1, 2, 3, 4] },
    { phrases: ['weekend|weekends', 'week end|ends'], days: [5, 6] },
    {
      phrases: ['quotidiennement', 'tous les jours', 'chaque jour', 'sept|7 jours|j sur? sept|7'],
      days: [0, 1, 2, 3, 4, 5, 6],
    },
  ],
  through: 'à jusque',
  between: 'entre',
} satisfies Partial<LanguageData>;
