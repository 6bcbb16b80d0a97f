import type { GatewayNotices } from '../en/gateway.ts';

export default {
  unanswered: 'Les faits trouvés et vérifiés ne répondent pas à cette question.',
  theirVoice: 'Ici, « nous » désigne la page citée, et non ce site.',
  searchFailed: 'Une recherche a échoué ; ceci repose donc sur moins de résultats que d’habitude.',
  noSearch: 'La recherche a échoué ; il n’y avait donc rien à lire.',
  simulated: 'Simulation : ces résultats et ces modèles sont inventés pour une démonstration.',
} satisfies GatewayNotices;
