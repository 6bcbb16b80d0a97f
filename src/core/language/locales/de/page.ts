import type { PageStrings } from '../en/page.ts';

export default {
  eyebrow: 'Fragen zu',
  facts: 'Nur Angaben dieser Website',
  factsDetail: 'Antworten nennen ihre Quellen und sagen es, wenn es keine gibt.',
  checked: 'Geprüft, bevor Sie es sehen',
  checkedDetail: 'Ein KI-Modell kann die Antwort formulieren. Jeder Satz wird mit seiner Quelle abgeglichen.',
  local: 'Auf Ihrem Gerät',
  localDetail: 'Das Modell läuft in diesem Browser und wird nur mit Ihrer Zustimmung geladen.',
  update: 'Neue Version laden',
} satisfies PageStrings;
