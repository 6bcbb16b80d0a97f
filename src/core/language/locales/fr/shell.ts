import type { ShellStrings } from '../en/shell.ts';

export default {
  launcher: 'Poser une question',
  title: 'Assistant',
  starting: 'Démarrage…',
  unavailable: 'L’assistant n’a pas pu être chargé.',
  outdated: 'Ce navigateur est trop ancien pour l’assistant. Veuillez le mettre à jour.',
  close: 'Fermer',
} satisfies ShellStrings;
