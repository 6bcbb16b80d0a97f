import type { PageStrings } from '../en/page.ts';

export default {
  eyebrow: 'ご質問はこちら',
  facts: 'このサイトの情報だけを使用',
  factsDetail: '回答には出典を示し、出典がない場合はその旨をお伝えします。',
  checked: '表示する前に照合',
  checkedDetail: 'AIモデルが回答文を作成する場合があります。すべての文をプログラムが出典と照合します。',
  local: 'お使いの端末で動作',
  localDetail: 'モデルはこのブラウザ内で動作し、同意いただいた場合にのみダウンロードされます。',
  update: '新しいバージョンを読み込む',
} satisfies PageStrings;
