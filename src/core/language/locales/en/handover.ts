/** The form for writing to the site's owner. Fetched when a visitor opens it. */
const strings = {
  messageTitle: 'Write to {name}',
  messageLabel: 'Your message',
  messageOpening: 'Hello, could you help me with this?',
  messageExchange: 'I asked: {question}\nThe assistant said: {answer}',
  messageSubject: 'A question from your website',
  messageEmail: 'Your email address, for the reply',
  messageGoes: 'This message goes to {to}, as you see it here.',
  messageSend: 'Send the message',
  messageByEmail: 'Open in my email app',
  messageSent: 'Your message has been sent.',
  messageFailed: 'It could not be sent. Your text is still here, so you can try again.',
};

export type HandoverStrings = typeof strings;
export default strings;
