import type { GatewayNotices, ImportLabels, PageStrings } from '../en/owner.ts';

export const page = {
  eyebrow: 'ご質問はこちら',
  facts: 'このサイトの情報だけを使用',
  factsDetail: '回答には出典を示し、出典がない場合はその旨をお伝えします。',
  checked: '表示する前に照合',
  checkedDetail: 'AIモデルが回答文を作成する場合があります。すべての文をプログラムが出典と照合します。',
  local: 'お使いの端末で動作',
  localDetail: 'モデルはこのブラウザ内で動作し、同意いただいた場合にのみダウンロードされます。',
  update: '新しいバージョンを読み込む',
} satisfies PageStrings;

export const importer = {
  footer: '住所・連絡先',
  links: 'SNSのリンク',
  closed: '休業',
  properties: {
    telephone: '電話番号',
    email: 'メールアドレス',
    address: '住所',
    openingHours: '営業時間',
    offers: '価格',
    availability: '在庫状況',
  },
  availability: {
    inStock: '在庫あり',
    outOfStock: '在庫なし',
    soldOut: '売り切れ',
    limited: '残りわずか',
    preOrder: '予約受付中',
    backOrder: '入荷待ち',
    madeToOrder: '受注生産',
    discontinued: '販売終了',
    inStoreOnly: '店舗限定',
    onlineOnly: 'オンライン限定',
    reserved: '予約済み',
  },
} satisfies ImportLabels;

export const gateway = {
  unanswered: '検索して確認できた情報の中に、このご質問への答えはありませんでした。',
  theirVoice: 'ここでの「私たち」は引用元のページを指し、このサイトのことではありません。',
  searchFailed: '一部の検索に失敗したため、通常より少ない検索結果に基づいています。',
  noSearch: '検索に失敗したため、参照できる情報がありませんでした。',
  simulated: 'シミュレーション：これらの検索結果とモデルは、デモ用の架空のものです。',
} satisfies GatewayNotices;
