import type { ShellStrings } from '../en/shell.ts';

export default {
  launcher: 'Haz una pregunta',
  title: 'Asistente',
  starting: 'Iniciando…',
  unavailable: 'No se pudo cargar el asistente.',
  outdated: 'Este navegador es demasiado antiguo para el asistente. Actualízalo.',
  close: 'Cerrar',
} satisfies ShellStrings;
