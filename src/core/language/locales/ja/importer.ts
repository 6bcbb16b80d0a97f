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
  },
} satisfies ImportLabels;
