import type { LanguageData } from '../language-data.ts';

// The owner's names and keys have a gender that is not known here, so no template makes a word agree with them, or
// elides one before them. A no-break space stands before two-part punctuation.
export const texts = {
  notices: {
    greeting: [
      'Bonjour\u00a0! Que souhaitez-vous savoir sur {name}\u00a0?',
      'Rebonjour. Que puis-je chercher pour vous\u00a0?',
      'Je suis toujours là. Posez votre question.',
    ],
    thanks: ['Je vous en prie.', 'Avec plaisir.', 'À votre service.'],
    farewell: ['Au revoir, et merci de votre visite.', 'Bonne continuation.', 'À la prochaine.'],
    assent: [
      'Souhaitez-vous savoir autre chose\u00a0?',
      'Que puis-je chercher d’autre\u00a0?',
      'Je suis là si vous avez une autre question.',
    ],
    frustration: [
      'Désolé. Dites-moi précisément ce que vous voulez savoir, et je m’en tiendrai aux faits.',
      'Je regrette de ne pas vous aider. Je ne connais que les informations publiées par {name}\u00a0; quelques mots-clés suffisent.',
      'Encore désolé. Quelqu’un chez {name} saura peut-être mieux vous aider que moi.',
    ],
    misunderstood: [
      'Pardon, j’ai mal compris. Pouvez-vous reformuler\u00a0?',
      'Je me suis encore trompé. Quel est le mot le plus important de votre question\u00a0?',
      'Je n’ai peut-être pas ce que vous cherchez. Quelqu’un chez {name} le saura peut-être.',
    ],
    identity: [
      'Je suis un assistant automatique. Je réponds à partir des informations publiées par {name}, et quand je ne sais pas, je le dis.',
      'Je suis un logiciel, pas une personne. Posez-moi vos questions sur {name}.',
      'Je cherche votre question dans les informations publiées par {name}, et je vous montre la source.',
    ],
    unknown: [
      'Je n’ai pas d’information à ce sujet.',
      'Je ne trouve pas cela dans les informations publiées par {name}.',
      'Cela ne figure pas dans mes informations.',
    ],
    unsure: [
      'Je n’ai pas de réponse sûre. Ceci peut vous aider\u00a0:',
      'Je ne peux pas l’affirmer, mais ceci s’en approche\u00a0:',
    ],
    absent: 'Ce site ne mentionne pas {words}.',
    nearest: 'Ce qui s’en approche le plus :',
    partly: 'Je n’ai pas trouvé de réponse sûre au reste de votre message.',
    which: ['De quoi parlez-vous exactement\u00a0?', 'Pardon, de laquelle de ces options s’agit-il\u00a0?'],
    vague: [
      'Sur quoi souhaitez-vous des informations\u00a0?',
      'Pouvez-vous préciser un peu ce que vous cherchez\u00a0?',
    ],
    refusedRules: 'Je ne peux pas changer mon fonctionnement. Je peux répondre à vos questions sur {name}.',
    refusedPrivate: 'C’est privé, je ne peux donc pas en parler. Je peux répondre à d’autres questions sur {name}.',
    refusedInvention: 'Je ne peux rien inventer. Je m’en tiens aux informations publiées par {name}.',
    tooLong:
      'Ce message est trop long. Une question peut compter {limit} caractères, et une liste de besoins {listLimit}.',
  },
  templates: {
    free: 'gratuit',
    yes: 'Oui',
    no: 'Non',
    and: 'et',
    or: 'ou',
    fact: '{entity} – {key}\u00a0: {value}',
    lowest: 'Côté {key}, le minimum est pour {entity}\u00a0: {value}.',
    highest: 'Côté {key}, le maximum est pour {entity}\u00a0: {value}.',
    same: 'Côté {key}, {entities} sont à égalité\u00a0: {value}.',
    count: '{name} compte {count} {type}\u00a0:',
    matches: '{count} {type} correspondent\u00a0:',
    offers: '{name} propose\u00a0:',
    others: 'et {count} de plus',
    open: '{entity} ouvre le {day}\u00a0: {hours}.',
    closed: '{entity} ferme le {day}.',
    total: 'Le total est de {value}.',
    fit: '{entity} couvre {met}.',
    partialFit: '{entity} couvre {met}, mais rien n’est indiqué pour {missing}.',
    notFit: '{entity}\u00a0: rien n’est indiqué pour {missing}.',
    met: '✓ {need}\u00a0: {evidence}',
    near: '? {need} – le plus proche: {evidence}',
    missing: '✗ {need}\u00a0: rien d’indiqué',
    strength: '{text} ({strength})',
  },
  spoken: {
    price: '{entity} coûte {value}.',
    duration: '{entity} dure {value}.',
    value: '{entity} a pour {key} {value}.',
    values: '{entity} a pour {key} {value}.',
    only: '{entity} a pour {key} uniquement {value}.',
    has: '{entity} dispose de {key}.',
    lacks: '{entity} ne dispose pas de {key}.',
  },
} satisfies Partial<LanguageData>;
