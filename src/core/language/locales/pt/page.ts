import type { PageStrings } from '../en/page.ts';

export default {
  eyebrow: 'Pergunte sobre',
  facts: 'Só as informações deste site',
  factsDetail: 'As respostas mostram suas fontes e avisam quando não há nenhuma.',
  checked: 'Verificado antes de você ver',
  checkedDetail: 'Um modelo de IA pode redigir a resposta. Cada frase é conferida com a sua fonte.',
  local: 'No seu dispositivo',
  localDetail: 'O modelo é executado neste navegador e só é baixado se você concordar.',
  update: 'Carregar a nova versão',
} satisfies PageStrings;
