/** The words that are needed before the panel has been fetched, in every language that ships. */
export const SHELL_STRINGS = {
  en: {
    launcher: 'Ask a question',
    title: 'Assistant',
    starting: 'Starting…',
    unavailable: 'The assistant could not be loaded.',
    outdated: 'This browser is too old for the assistant. Please update it.',
    close: 'Close',
  },
  es: {
    launcher: 'Haz una pregunta',
    title: 'Asistente',
    starting: 'Iniciando…',
    unavailable: 'No se pudo cargar el asistente.',
    outdated: 'Este navegador es demasiado antiguo para el asistente. Actualízalo.',
    close: 'Cerrar',
  },
  de: {
    launcher: 'Frage stellen',
    title: 'Assistent',
    starting: 'Wird gestartet …',
    unavailable: 'Der Assistent konnte nicht geladen werden.',
    outdated: 'Dieser Browser ist zu alt für den Assistenten. Bitte aktualisieren Sie ihn.',
    close: 'Schließen',
  },
  fr: {
    launcher: 'Poser une question',
    title: 'Assistant',
    starting: 'Démarrage…',
    unavailable: 'L’assistant n’a pas pu être chargé.',
    outdated: 'Ce navigateur est trop ancien pour l’assistant. Veuillez le mettre à jour.',
    close: 'Fermer',
  },
};

export type Locale = keyof typeof SHELL_STRINGS;
export type ShellStrings = typeof SHELL_STRINGS.en;

export const LOCALES = Object.keys(SHELL_STRINGS) as Locale[];
