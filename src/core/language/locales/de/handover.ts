import type { HandoverStrings } from '../en/handover.ts';

export default {
  messageTitle: 'An {name} schreiben',
  messageLabel: 'Ihre Nachricht',
  messageOpening: 'Guten Tag, können Sie mir hierbei helfen?',
  messageExchange: 'Meine Frage: {question}\nDer Assistent: {answer}',
  messageSubject: 'Eine Frage über Ihre Website',
  messageEmail: 'Ihre E-Mail-Adresse für die Antwort',
  messageGoes: 'Diese Nachricht geht so, wie Sie sie hier sehen, an {to}.',
  messageSend: 'Nachricht senden',
  messageByEmail: 'Im E-Mail-Programm öffnen',
  messageSent: 'Ihre Nachricht wurde gesendet.',
  messageFailed: 'Sie konnte nicht gesendet werden. Ihr Text ist noch da, Sie können es erneut versuchen.',
} satisfies HandoverStrings;
