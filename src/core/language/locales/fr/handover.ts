import type { HandoverStrings } from '../en/handover.ts';

export default {
  messageTitle: 'Écrire à {name}',
  messageLabel: 'Votre message',
  messageOpening: 'Bonjour, pourriez-vous m’aider ?',
  messageExchange: 'Ma question : {question}\nL’assistant : {answer}',
  messageSubject: 'Une question depuis votre site',
  messageEmail: 'Votre adresse e-mail, pour la réponse',
  messageGoes: 'Ce message est envoyé à {to}, tel que vous le voyez ici.',
  messageSend: 'Envoyer le message',
  messageByEmail: 'Ouvrir dans ma messagerie',
  messageSent: 'Votre message a été envoyé.',
  messageFailed: 'L’envoi a échoué. Votre texte est toujours là, vous pouvez réessayer.',
} satisfies HandoverStrings;
