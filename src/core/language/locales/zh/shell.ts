// Simplified Chinese: this folder is model-translated, and no native speaker has checked it.
import type { ShellStrings } from '../en/shell.ts';

export default {
  launcher: '我要提问',
  title: '助手',
  starting: '正在启动…',
  unavailable: '无法加载助手。',
  outdated: '此浏览器版本过旧，无法使用助手。请更新浏览器。',
  close: '关闭',
} satisfies ShellStrings;
