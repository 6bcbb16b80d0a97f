import type { GatewayNotices, ImportLabels, PageStrings } from '../en/owner.ts';

export const page = {
  eyebrow: 'Pergunte sobre',
  facts: 'Só as informações deste site',
  factsDetail: 'As respostas mostram suas fontes e avisam quando não há nenhuma.',
  checked: 'Verificado antes de você ver',
  checkedDetail: 'Um modelo de IA pode redigir a resposta. Cada frase é conferida com a sua fonte.',
  local: 'No seu dispositivo',
  localDetail: 'O modelo é executado neste navegador e só é baixado se você concordar.',
  update: 'Carregar a nova versão',
} satisfies PageStrings;

export const importer = {
  footer: 'Endereço e contato',
  links: 'Perfis nas redes',
  closed: 'fechado',
  properties: {
    telephone: 'telefone',
    email: 'e-mail',
    address: 'endereço',
    openingHours: 'horário de funcionamento',
    offers: 'preço',
    availability: 'disponibilidade',
  },
  availability: {
    inStock: 'em estoque',
    outOfStock: 'fora de estoque',
    soldOut: 'esgotado',
    limited: 'em estoque, poucas unidades',
    preOrder: 'em pré-venda',
    backOrder: 'fora de estoque, aguardando reposição',
    madeToOrder: 'feito sob encomenda',
    discontinued: 'descontinuado',
    inStoreOnly: 'apenas na loja',
    onlineOnly: 'apenas online',
    reserved: 'reservado',
  },
} satisfies ImportLabels;

export const gateway = {
  unanswered: 'Os fatos encontrados e verificados não respondem a esta pergunta.',
  theirVoice: 'Aqui, “nós” se refere à página citada, e não a este site.',
  searchFailed: 'Uma pesquisa falhou, por isso esta resposta se baseia em menos resultados do que o habitual.',
  noSearch: 'A pesquisa falhou, por isso não havia nada para ler.',
  simulated: 'Simulação: estes resultados e modelos foram inventados para uma demonstração.',
} satisfies GatewayNotices;
