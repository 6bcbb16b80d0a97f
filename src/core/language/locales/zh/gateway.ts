import type { GatewayNotices } from '../en/gateway.ts';

export default {
  unanswered: '已找到并核实的信息无法回答这个问题。',
  theirVoice: '这里的“我们”指所引用的网页，而非本网站。',
  searchFailed: '有一次搜索失败，因此所依据的结果比平时少。',
  noSearch: '搜索失败，因此没有可供查阅的内容。',
  simulated: '模拟：这些结果和模型均为演示而虚构。',
} satisfies GatewayNotices;
