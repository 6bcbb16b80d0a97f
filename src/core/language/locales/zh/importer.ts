import type { ImportLabels } from '../en/importer.ts';

export default {
  footer: '地址和联系方式',
  links: '社交媒体链接',
  closed: '休息',
  properties: {
    telephone: '电话',
    email: '电子邮箱',
    address: '地址',
    openingHours: '营业时间',
    offers: '价格',
  },
} satisfies ImportLabels;
