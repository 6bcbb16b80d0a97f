import type { HandoverStrings } from '../en/handover.ts';

export default {
  messageTitle: 'Escrever para {name}',
  messageLabel: 'Sua mensagem',
  messageOpening: 'Olá, vocês podem me ajudar com isto?',
  messageExchange: 'Perguntei: {question}\nO assistente disse: {answer}',
  messageSubject: 'Uma pergunta pelo seu site',
  messageEmail: 'Seu e-mail, para a resposta',
  messageGoes: 'Esta mensagem vai para {to}, como você a vê aqui.',
  messageSend: 'Enviar a mensagem',
  messageByEmail: 'Abrir no meu aplicativo de e-mail',
  messageSent: 'Sua mensagem foi enviada.',
  messageFailed: 'Não foi possível enviar. Seu texto continua aqui, e você pode tentar de novo.',
} satisfies HandoverStrings;
