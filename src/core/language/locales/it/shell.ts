// Italian: this folder is model-translated, and no native speaker has checked it.
import type { ShellStrings } from '../en/shell.ts';

export default {
  launcher: 'Fai una domanda',
  title: 'Assistente',
  starting: 'Avvio in corso…',
  unavailable: 'Non è stato possibile caricare l’assistente.',
  outdated: 'Questo browser è troppo vecchio per l’assistente. Aggiornalo, per favore.',
  close: 'Chiudi',
} satisfies ShellStrings;
