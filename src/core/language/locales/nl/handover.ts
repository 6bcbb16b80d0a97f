import type { HandoverStrings } from '../en/handover.ts';

export default {
  messageTitle: 'Schrijf naar {name}',
  messageLabel: 'Uw bericht',
  messageOpening: 'Goedendag, kunt u mij hiermee helpen?',
  messageExchange: 'Mijn vraag: {question}\nDe assistent: {answer}',
  messageSubject: 'Een vraag via uw website',
  messageEmail: 'Uw e-mailadres, voor het antwoord',
  messageGoes: 'Dit bericht gaat naar {to}, zoals u het hier ziet.',
  messageSend: 'Bericht versturen',
  messageByEmail: 'Openen in mijn e-mailapp',
  messageSent: 'Uw bericht is verstuurd.',
  messageFailed: 'Versturen is mislukt. Uw tekst staat er nog, dus u kunt het opnieuw proberen.',
} satisfies HandoverStrings;
