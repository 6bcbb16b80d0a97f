import type { HandoverStrings } from '../en/handover.ts';

export default {
  messageTitle: '{name} に問い合わせる',
  messageLabel: 'メッセージ',
  messageOpening: 'こんにちは。次の件について教えていただけますか。',
  messageExchange: '質問：{question}\nアシスタント：{answer}',
  messageSubject: 'ウェブサイトからの質問',
  messageEmail: '返信先のメールアドレス',
  messageGoes: 'このメッセージは、表示されている内容のまま {to} に送信されます。',
  messageSend: 'メッセージを送信',
  messageByEmail: 'メールアプリで開く',
  messageSent: 'メッセージを送信しました。',
  messageFailed: '送信できませんでした。入力内容は残っていますので、もう一度お試しください。',
} satisfies HandoverStrings;
