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
