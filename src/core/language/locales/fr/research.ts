import type { ResearchStrings } from '../en/research.ts';

export default {
  webOffer: 'Chercher sur le web ?',
  webLeaves:
    'Cette question quitterait votre appareil pour {host}, qui la transmet à des modèles d’IA et à un moteur de recherche. La réponse ne serait pas celle de ce site.',
  webSimulated:
    'Cette question quitterait votre appareil pour {host}. C’est une démonstration : les résultats et les modèles sont simulés.',
  webStored:
    'La question y est aussi conservée pour entraîner un modèle d’IA. Les adresses e-mail et les longs numéros sont d’abord retirés, mais pas les noms.',
  webStart: 'Chercher',
  webSearching: 'Recherche sur le web…',
  webSteps: 'Étapes : {count}',
  webRoles: 'L’élève est un modèle d’IA moins cher, qui demande au maître en cas de doute.',
  webCosts: 'Cela a coûté {cost} au site ; le maître seul aurait coûté {alone}.',

  planner: 'Planifier',
  searcher: 'Chercher',
  triage: 'Trier',
  reader: 'Lire',
  writer: 'Rédiger',
  student: 'Élève',
  teacher: 'Maître',
  tool: 'Outil',
  escalated: 'Transmis',
  uncertified: 'Non certifié',
  simulated: 'Simulé',
  stepFailed: 'Échec',

  webBusy: 'Il y a eu trop de recherches. Réessayez plus tard.',
  webQuota: 'Le quota de recherches est épuisé pour le moment.',
  webRefused: 'Cette question ne peut pas être recherchée.',
  webFailed: 'Cela n’a pas fonctionné. Veuillez réessayer.',

  codeHave: 'J’ai un code d’accès',
  codeAgain: 'En saisir un autre',
  codeLabel: 'Code d’accès',
  codeSend: 'Utiliser le code',
  codeAccepted: 'Votre code d’accès a été accepté.',
  codeWrong: 'Ce code n’a pas été accepté.',
  codeBusy: 'Il y a eu trop d’essais. Réessayez plus tard.',
} satisfies ResearchStrings;
