import type { HandoverStrings } from '../en/handover.ts';

export default {
  messageTitle: 'Scrivi a {name}',
  messageLabel: 'Il tuo messaggio',
  messageOpening: 'Buongiorno, potete aiutarmi?',
  messageExchange: 'Ho chiesto: {question}\nL’assistente ha detto: {answer}',
  messageSubject: 'Una domanda dal vostro sito',
  messageEmail: 'La tua email, per la risposta',
  messageGoes: 'Questo messaggio va a {to}, così come lo vedi qui.',
  messageSend: 'Invia il messaggio',
  messageByEmail: 'Apri nella mia app di posta',
  messageSent: 'Il tuo messaggio è stato inviato.',
  messageFailed: 'Invio non riuscito. Il testo è ancora qui, puoi riprovare.',
} satisfies HandoverStrings;
