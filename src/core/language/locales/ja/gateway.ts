import type { GatewayNotices } from '../en/gateway.ts';

export default {
  unanswered: '検索して確認できた情報の中に、このご質問への答えはありませんでした。',
  theirVoice: 'ここでの「私たち」は引用元のページを指し、このサイトのことではありません。',
  searchFailed: '一部の検索に失敗したため、通常より少ない検索結果に基づいています。',
  noSearch: '検索に失敗したため、参照できる情報がありませんでした。',
  simulated: 'シミュレーション：これらの検索結果とモデルは、デモ用の架空のものです。',
} satisfies GatewayNotices;
