import type { GatewayNotices, ImportLabels, PageStrings } from '../en/owner.ts';

export const page = {
  eyebrow: 'Vos questions sur',
  facts: 'Seulement les informations du site',
  factsDetail: 'Les réponses citent leurs sources, et signalent quand il n’y en a pas.',
  checked: 'Vérifié avant d’être affiché',
  checkedDetail: 'Un modèle d’IA peut rédiger la réponse. Chaque phrase est comparée à sa source.',
  local: 'Sur votre appareil',
  localDetail: 'Le modèle tourne dans ce navigateur et ne se télécharge qu’avec votre accord.',
  update: 'Charger la nouvelle version',
} satisfies PageStrings;

export const importer = {
  footer: 'Adresse et contact',
  links: 'Profils en ligne',
  closed: 'fermé',
  properties: {
    telephone: 'téléphone',
    email: 'e-mail',
    address: 'adresse',
    openingHours: 'horaires',
    offers: 'prix',
    availability: 'disponibilité',
  },
  availability: {
    inStock: 'en stock',
    outOfStock: 'en rupture de stock',
    soldOut: 'épuisé',
    limited: 'en stock, en quantité limitée',
    preOrder: 'en précommande',
    backOrder: 'en rupture de stock, en réapprovisionnement',
    madeToOrder: 'fabriqué sur commande',
    discontinued: 'n’est plus commercialisé',
    inStoreOnly: 'en magasin uniquement',
    onlineOnly: 'en ligne uniquement',
    reserved: 'réservé',
  },
} satisfies ImportLabels;

export const gateway = {
  unanswered: 'Les faits trouvés et vérifiés ne répondent pas à cette question.',
  theirVoice: 'Ici, « nous » désigne la page citée, et non ce site.',
  searchFailed: 'Une recherche a échoué ; ceci repose donc sur moins de résultats que d’habitude.',
  noSearch: 'La recherche a échoué ; il n’y avait donc rien à lire.',
  simulated: 'Simulation : ces résultats et ces modèles sont inventés pour une démonstration.',
} satisfies GatewayNotices;
