import type { Locale } from '../../browser/ui/shell-strings.ts';

const en = {
  eyebrow: 'Ask about',
  facts: 'Only this site’s facts',
  factsDetail: 'Answers show their sources, and say so when there is none.',
  checked: 'Checked before you see it',
  checkedDetail: 'An AI model may word an answer. Code holds each sentence to its source.',
  local: 'On your device',
  localDetail: 'The model runs in this browser, and downloads only if you agree.',
  update: 'Load the new version',
};

/** The words of the page around the element. */
export const PAGE_STRINGS: Record<Locale, typeof en> = {
  en,
  es: {
    eyebrow: 'Pregunta sobre',
    facts: 'Solo los datos de este sitio',
    factsDetail: 'Las respuestas muestran sus fuentes y avisan cuando no las hay.',
    checked: 'Verificado antes de mostrarse',
    checkedDetail: 'Un modelo de IA puede redactar la respuesta. El código coteja cada frase con su fuente.',
    local: 'En tu dispositivo',
    localDetail: 'El modelo se ejecuta en este navegador y solo se descarga si lo aceptas.',
    update: 'Cargar la nueva versión',
  },
  de: {
    eyebrow: 'Fragen zu',
    facts: 'Nur Angaben dieser Website',
    factsDetail: 'Antworten nennen ihre Quellen und sagen es, wenn es keine gibt.',
    checked: 'Geprüft, bevor Sie es sehen',
    checkedDetail: 'Ein KI-Modell kann die Antwort formulieren. Jeder Satz wird mit seiner Quelle abgeglichen.',
    local: 'Auf Ihrem Gerät',
    localDetail: 'Das Modell läuft in diesem Browser und wird nur mit Ihrer Zustimmung geladen.',
    update: 'Neue Version laden',
  },
  fr: {
    eyebrow: 'Vos questions sur',
    facts: 'Seulement les informations du site',
    factsDetail: 'Les réponses citent leurs sources, et signalent quand il n’y en a pas.',
    checked: 'Vérifié avant d’être affiché',
    checkedDetail: 'Un modèle d’IA peut rédiger la réponse. Chaque phrase est comparée à sa source.',
    local: 'Sur votre appareil',
    localDetail: 'Le modèle tourne dans ce navigateur et ne se télécharge qu’avec votre accord.',
    update: 'Charger la nouvelle version',
  },
};
