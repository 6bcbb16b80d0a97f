import type { PageStrings } from '../en/page.ts';

export default {
  eyebrow: 'Vragen over',
  facts: 'Alleen informatie van deze site',
  factsDetail: 'Antwoorden tonen hun bronnen, en melden het als die er niet zijn.',
  checked: 'Gecontroleerd voordat u het ziet',
  checkedDetail: 'Een AI-model kan het antwoord verwoorden. Elke zin wordt met de bron vergeleken.',
  local: 'Op uw apparaat',
  localDetail: 'Het model draait in deze browser en wordt alleen met uw toestemming gedownload.',
  update: 'Nieuwe versie laden',
} satisfies PageStrings;
