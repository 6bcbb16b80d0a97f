import type { ImportLabels } from '../en/importer.ts';

export default {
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
