import type { GatewayNotices, ImportLabels, PageStrings } from '../en/owner.ts';

export const page = {
  eyebrow: '欢迎咨询',
  facts: '只依据本网站的信息',
  factsDetail: '回答会注明来源；没有来源时也会如实说明。',
  checked: '先核对，再显示',
  checkedDetail: '回答可能由 AI 模型撰写。程序会将每句话与其来源核对。',
  local: '在您的设备上运行',
  localDetail: '模型在此浏览器中运行，且仅在您同意后才会下载。',
  update: '加载新版本',
} satisfies PageStrings;

export const importer = {
  footer: '地址和联系方式',
  links: '社交媒体链接',
  closed: '休息',
  properties: {
    telephone: '电话',
    email: '电子邮箱',
    address: '地址',
    openingHours: '营业时间',
    offers: '价格',
    availability: '库存',
  },
  availability: {
    inStock: '有货',
    outOfStock: '缺货',
    soldOut: '已售罄',
    limited: '库存有限',
    preOrder: '可预订',
    backOrder: '缺货，补货中',
    madeToOrder: '按订单生产',
    discontinued: '已停售',
    inStoreOnly: '仅限门店',
    onlineOnly: '仅限线上',
    reserved: '已预留',
  },
} satisfies ImportLabels;

export const gateway = {
  unanswered: '已找到并核实的信息无法回答这个问题。',
  theirVoice: '这里的“我们”指所引用的网页，而非本网站。',
  searchFailed: '有一次搜索失败，因此所依据的结果比平时少。',
  noSearch: '搜索失败，因此没有可供查阅的内容。',
  simulated: '模拟：这些结果和模型均为演示而虚构。',
} satisfies GatewayNotices;
