import type { HandoverStrings } from '../en/handover.ts';

export default {
  messageTitle: 'Escribir a {name}',
  messageLabel: 'Tu mensaje',
  messageOpening: 'Hola, ¿podrían ayudarme con esto?',
  messageExchange: 'Pregunté: {question}\nEl asistente dijo: {answer}',
  messageSubject: 'Una pregunta desde su sitio web',
  messageEmail: 'Tu correo electrónico, para la respuesta',
  messageGoes: 'Este mensaje se envía a {to}, tal como lo ves aquí.',
  messageSend: 'Enviar el mensaje',
  messageByEmail: 'Abrir en mi aplicación de correo',
  messageSent: 'Tu mensaje se ha enviado.',
  messageFailed: 'No se pudo enviar. Tu texto sigue aquí y puedes volver a intentarlo.',
} satisfies HandoverStrings;
