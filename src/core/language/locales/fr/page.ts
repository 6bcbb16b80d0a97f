import type { PageStrings } from '../en/page.ts';

export default {
  eyebrow: 'Vos questions sur',
  facts: 'Seulement les informations du site',
  factsDetail: 'Les réponses citent leurs sources, et signalent quand il n’y en a pas.',
  checked: 'Vérifié avant d’être affiché',
  checkedDetail: 'Un modèle d’IA peut rédiger la réponse. Chaque phrase est comparée à sa source.',
  local: 'Sur votre appareil',
  localDetail: 'Le modèle tourne dans ce navigateur et ne se télécharge qu’avec votre accord.',
  update: 'Charger la nouvelle version',
} satisfies PageStrings;
