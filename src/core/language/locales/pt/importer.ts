import type { ImportLabels } from '../en/importer.ts';

export default {
  footer: 'Endereço e contato',
  links: 'Perfis nas redes',
  closed: 'fechado',
  properties: {
    telephone: 'telefone',
    email: 'e-mail',
    address: 'endereço',
    openingHours: 'horário de funcionamento',
    offers: 'preço',
    availability: 'disponibilidade',
  },
  availability: {
    inStock: 'em estoque',
    outOfStock: 'fora de estoque',
    soldOut: 'esgotado',
    limited: 'em estoque, poucas unidades',
    preOrder: 'em pré-venda',
    backOrder: 'fora de estoque, aguardando reposição',
    madeToOrder: 'feito sob encomenda',
    discontinued: 'descontinuado',
    inStoreOnly: 'apenas na loja',
    onlineOnly: 'apenas online',
    reserved: 'reservado',
  },
} satisfies ImportLabels;
