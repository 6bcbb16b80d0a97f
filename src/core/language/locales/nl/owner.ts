import type { GatewayNotices, ImportLabels, PageStrings } from '../en/owner.ts';

export const page = {
  eyebrow: 'Vragen over',
  facts: 'Alleen informatie van deze site',
  factsDetail: 'Antwoorden tonen hun bronnen, en melden het als die er niet zijn.',
  checked: 'Gecontroleerd voordat u het ziet',
  checkedDetail: 'Een AI-model kan het antwoord verwoorden. Elke zin wordt met de bron vergeleken.',
  local: 'Op uw apparaat',
  localDetail: 'Het model draait in deze browser en wordt alleen met uw toestemming gedownload.',
  update: 'Nieuwe versie laden',
} satisfies PageStrings;

export const importer = {
  footer: 'Adres en contact',
  links: 'Online profielen',
  closed: 'gesloten',
  properties: {
    telephone: 'telefoonnummer',
    email: 'e-mail',
    address: 'adres',
    openingHours: 'openingstijden',
    offers: 'prijs',
    availability: 'beschikbaarheid',
  },
  availability: {
    inStock: 'op voorraad',
    outOfStock: 'niet op voorraad',
    soldOut: 'uitverkocht',
    limited: 'beperkt op voorraad',
    preOrder: 'vooraf te bestellen',
    backOrder: 'niet op voorraad, in nabestelling',
    madeToOrder: 'op bestelling gemaakt',
    discontinued: 'uit het assortiment',
    inStoreOnly: 'alleen in de winkel',
    onlineOnly: 'alleen online',
    reserved: 'gereserveerd',
  },
} satisfies ImportLabels;

export const gateway = {
  unanswered: 'De gevonden en gecontroleerde feiten beantwoorden deze vraag niet.',
  theirVoice: 'Met ‘wij’ wordt hier de geciteerde pagina bedoeld, niet deze site.',
  searchFailed: 'Een zoekopdracht is mislukt, dus dit is gebaseerd op minder resultaten dan gewoonlijk.',
  noSearch: 'De zoekopdracht is mislukt, dus er was niets te lezen.',
  simulated: 'Gesimuleerd: deze resultaten en modellen zijn verzonnen voor een demonstratie.',
} satisfies GatewayNotices;
