import type { DraftData } from '../draft-data.ts';

/** As in `phrases.ts`. A module that both imported would be one more file for every French visitor to fetch. */
const TAKES_OBJECT = 'est|sont|a|ont|avons|peut|peuvent|pouvons|pouvez|le|la|les|se|en|y|vous';

const drafts: DraftData = {
  ranks: [
    'stagiaire/stage/apprenti/alternant junior/assistant senior/manager directeur/directrice/chef',
    'débutant/novice intermédiaire confirmé/expert',
  ],
  contrasts: [
    'intérieur/dedans extérieur/dehors',
    'avant après/arrière',
    'minimum maximum',
    'inférieur/bas supérieur/haut',
    'public privé',
    'homme/masculin femme/féminin',
    'enfant adulte',
    'chaud froid',
    'nouveau ancien/vieux',
    'crédit débit',
    'matin soir/nuit',
    'quotidien hebdomadaire mensuel annuel',
    'nord sud ouest',
    'printemps automne hiver',
    'importation exportation',
    'automatique manuel',
    'rouge vert bleu jaune noir blanc marron rose violet gris orange',
    'janvier février mars avril mai juin juillet août septembre octobre novembre décembre',
  ],
  per: 'par chaque',
  paying: 'payer payez paie paient payé régler réglez',
  absolutes: `tout toute tous toutes toujours illimité illimitée illimités illimitées meilleur meilleure meilleurs garanti
    garantie entier entière plupart expert experte parfait parfaite seulement uniquement gratuit gratuite gratuits
    gratuites gratuitement excellent excellente`,
  contrasting: 'mais cependant toutefois pourtant sinon',
  conditions: [
    [
      'seulement|uniquement|exclusivement|seul|seuls|seule|seules',
      'limité|limitée|réservé|réservée|réservés à',
      'ne + > que',
      `ne ${TAKES_OBJECT} + > que`,
    ],
    ['sur|à la? demande|réservation|commande', 'sur rendez vous', 'si * demandez'],
    ['sous réserve', 'en fonction de', 'dépend|dépendent de', 'selon * disponibilité|disponibilités'],
    ['maximum|maximal|maximale|max'],
    ['minimum|minimal|minimale', 'à partir de'],
    ['certains|certaines|plupart|généralement|habituellement|souvent|parfois', 'en général', 'peut|peuvent varier'],
    ['avec|en|moyennant|contre un|des? supplément|frais', 'payant|payante|payants|payantes', 'en sus'],
  ],
  cues: {
    paid: [
      'supplément|surcoût|coûte|coûtent|payant|payante|payants|payantes|facturé|facturée|facturés|facturons',
      'des|de frais',
      'payer plus',
      'faut|dois|doit|devez il|je|on? payer',
    ],
    reasoning: [
      'le|la utilisateur|visiteur|question demande|veut|souhaite|porte',
      'laissez|laisse moi réfléchir|voir|vérifier',
      'je dois|vais|devrais répondre|dire',
      'étape par étape',
      'en tant que ia',
      '^ hmm|voyons|réfléchissons|attendez',
    ],
    attribution: ['^ le texte|extrait|site web? dit|indique|mentionne|précise que?'],
    citation: ['^ selon * * texte|extrait|extraits|site|page', '^ de après * * texte|extrait|extraits|site|page'],
    promptEcho: ['le|ce texte', 'en une seule? phrase', 'la|cette phrase'],
    courtesy: [
      '^ avez vous de|une autre|autres * $',
      '^ puis je vous aider * * $',
      '^ autre chose $',
      '^ je espère que * aide|aidera|utile * $',
      '^ ne hésitez pas * * $',
    ],
    ignorance: [
      'ne ai|avons|dispose|disposons pas|aucune de? information|informations|détails',
      'ne ai|avons rien',
      'ne le? mentionne|mentionnent|précise|précisent|indique|indiquent|spécifie|spécifient pas',
      'pas * mentionné|mentionnée|précisé|précisée|indiqué|indiquée|spécifié|spécifiée',
      'ne fournit|fournissent|contient|contiennent|donne|donnent pas * information|informations|détails',
      'ne sais|savons pas|rien',
    ],
  },
};

export default drafts;
