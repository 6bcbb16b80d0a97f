import type { ResearchStrings } from '../en/research.ts';

export default {
  webOffer: 'ウェブで検索しますか？',
  webLeaves:
    'このご質問はお使いの端末から {host} に送信され、そこからAIモデルと検索エンジンに渡されます。回答はこのサイトによるものではありません。',
  webSimulated:
    'このご質問はお使いの端末から {host} に送信されます。これはデモであり、検索結果とモデルは模擬的なものです。',
  webStored:
    'ご質問はAIモデルの学習のため、送信先にも保存されます。メールアドレスと桁数の多い番号は事前に削除されますが、名前は削除されません。',
  webStart: '検索',
  webSearching: 'ウェブを検索しています…',
  webSteps: 'ステップ数：{count}',
  webRoles: '生徒モデルは低コストのAIモデルで、確信が持てないときは教師モデルに問い合わせます。',
  webCosts: 'サイトが負担した費用は{cost}です。教師モデルのみの場合は{alone}かかる計算です。',

  planner: '計画',
  searcher: '検索',
  triage: '選別',
  reader: '読み取り',
  writer: '回答作成',
  student: '生徒モデル',
  teacher: '教師モデル',
  tool: 'ツール',
  escalated: '引き継ぎ済み',
  uncertified: '未認定',
  simulated: 'シミュレーション',
  stepFailed: '失敗',

  webBusy: '現在、検索が混み合っています。しばらくしてからお試しください。',
  webQuota: '現在、検索の利用上限に達しています。',
  webRefused: 'このご質問は検索できません。',
  webFailed: 'うまくいきませんでした。もう一度お試しください。',

  codeHave: 'アクセスコードを入力する',
  codeAgain: '別のコードを入力する',
  codeLabel: 'アクセスコード',
  codeSend: 'コードを使用',
  codeAccepted: 'アクセスコードを確認しました。',
  codeWrong: 'このコードはご利用いただけません。',
  codeBusy: '試行回数が多すぎます。しばらくしてからお試しください。',
} satisfies ResearchStrings;
