// Japanese: this folder is model-translated, and no native speaker has checked it.
import type { ShellStrings } from '../en/shell.ts';

export default {
  launcher: '質問する',
  title: 'アシスタント',
  starting: '起動しています…',
  unavailable: 'アシスタントを読み込めませんでした。',
  outdated: 'このブラウザは古いため、アシスタントをご利用いただけません。ブラウザを更新してください。',
  close: '閉じる',
} satisfies ShellStrings;
