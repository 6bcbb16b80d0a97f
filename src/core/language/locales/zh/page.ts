import type { PageStrings } from '../en/page.ts';

export default {
  eyebrow: '欢迎咨询',
  facts: '只依据本网站的信息',
  factsDetail: '回答会注明来源；没有来源时也会如实说明。',
  checked: '先核对，再显示',
  checkedDetail: '回答可能由 AI 模型撰写。程序会将每句话与其来源核对。',
  local: '在您的设备上运行',
  localDetail: '模型在此浏览器中运行，且仅在您同意后才会下载。',
  update: '加载新版本',
} satisfies PageStrings;
