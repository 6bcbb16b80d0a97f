// Portuguese (Brazilian usage): this folder is model-translated, and no native speaker has checked it.
import type { ShellStrings } from '../en/shell.ts';

export default {
  launcher: 'Faça uma pergunta',
  title: 'Assistente',
  starting: 'Iniciando…',
  unavailable: 'Não foi possível carregar o assistente.',
  outdated: 'Este navegador é antigo demais para o assistente. Por favor, atualize-o.',
  close: 'Fechar',
} satisfies ShellStrings;
