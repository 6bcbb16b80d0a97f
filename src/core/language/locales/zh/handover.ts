import type { HandoverStrings } from '../en/handover.ts';

export default {
  messageTitle: '给 {name} 留言',
  messageLabel: '您的留言',
  messageOpening: '您好，能帮我解答这个问题吗？',
  messageExchange: '我的问题：{question}\n助手的回答：{answer}',
  messageSubject: '来自贵网站的问题',
  messageEmail: '您的电子邮箱，用于接收回复',
  messageGoes: '此留言将按您看到的内容发送至 {to}。',
  messageSend: '发送留言',
  messageByEmail: '在邮件应用中打开',
  messageSent: '您的留言已发送。',
  messageFailed: '发送失败。内容仍保留在此，您可以重试。',
} satisfies HandoverStrings;
