import type { ResearchStrings } from '../en/research.ts';

export default {
  webOffer: 'Pesquisar na web?',
  webLeaves:
    'Esta pergunta sairia do seu dispositivo para {host}, que a repassa a modelos de IA e a um mecanismo de busca. A resposta não seria deste site.',
  webSimulated:
    'Esta pergunta sairia do seu dispositivo para {host}. É uma demonstração: os resultados e os modelos são simulados.',
  webStored:
    'A pergunta também fica guardada lá para treinar um modelo de IA. Endereços de e-mail e números longos são removidos antes; nomes, não.',
  webStart: 'Pesquisar',
  webSearching: 'Pesquisando na web…',
  webSteps: 'Etapas: {count}',
  webRoles: 'O aluno é um modelo de IA mais barato, que consulta o professor quando tem dúvidas.',
  webCosts: 'Isto custou {cost} ao site; só com o professor, teria custado {alone}.',

  planner: 'Planejamento',
  searcher: 'Pesquisa',
  triage: 'Triagem',
  reader: 'Leitura',
  writer: 'Redação',
  student: 'Aluno',
  teacher: 'Professor',
  tool: 'Ferramenta',
  escalated: 'Encaminhado',
  uncertified: 'Não certificado',
  simulated: 'Simulado',
  stepFailed: 'Falhou',

  webBusy: 'Houve pesquisas demais há pouco. Por favor, tente mais tarde.',
  webQuota: 'A cota de pesquisas se esgotou por enquanto.',
  webRefused: 'Não é possível pesquisar esta pergunta.',
  webFailed: 'Não funcionou. Por favor, tente novamente.',

  codeHave: 'Tenho um código de acesso',
  codeAgain: 'Inserir outro',
  codeLabel: 'Código de acesso',
  codeSend: 'Usar código',
  codeAccepted: 'Seu código de acesso foi aceito.',
  codeWrong: 'Esse código não foi aceito.',
  codeBusy: 'Houve tentativas demais. Por favor, tente mais tarde.',
} satisfies ResearchStrings;
