import type { GatewayNotices } from '../en/gateway.ts';

export default {
  unanswered: 'Os fatos encontrados e verificados não respondem a esta pergunta.',
  theirVoice: 'Aqui, “nós” se refere à página citada, e não a este site.',
  searchFailed: 'Uma pesquisa falhou, por isso esta resposta se baseia em menos resultados do que o habitual.',
  noSearch: 'A pesquisa falhou, por isso não havia nada para ler.',
  simulated: 'Simulação: estes resultados e modelos foram inventados para uma demonstração.',
} satisfies GatewayNotices;
