import type { ShellStrings } from '../en/shell.ts';

export default {
  launcher: 'Frage stellen',
  title: 'Assistent',
  starting: 'Wird gestartet …',
  unavailable: 'Der Assistent konnte nicht geladen werden.',
  outdated: 'Dieser Browser ist zu alt für den Assistenten. Bitte aktualisieren Sie ihn.',
  close: 'Schließen',
} satisfies ShellStrings;
