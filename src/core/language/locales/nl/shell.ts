// Dutch: this folder is model-translated, and no native speaker has checked it.
import type { ShellStrings } from '../en/shell.ts';

export default {
  launcher: 'Stel een vraag',
  title: 'Assistent',
  starting: 'Bezig met starten…',
  unavailable: 'De assistent kon niet worden geladen.',
  outdated: 'Deze browser is te oud voor de assistent. Werk uw browser bij.',
  close: 'Sluiten',
} satisfies ShellStrings;
