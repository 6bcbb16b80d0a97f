const en = {
  unanswered: 'The facts that were found and verified do not answer this question.',
  theirVoice: 'Here “we” is the cited page speaking, and not this site.',
  searchFailed: 'A search failed, so this rests on fewer results than usual.',
  noSearch: 'The search failed, so there was nothing to read.',
  simulated: 'Simulated: these results and models are made up for a demonstration.',
};

/** What code adds to an answer, by the site's language. English stands in for any other. */
export const NOTICES: { en: typeof en } & Record<string, typeof en | undefined> = {
  en,
  es: {
    unanswered: 'Los datos encontrados y comprobados no responden a esta pregunta.',
    theirVoice: 'Aquí «nosotros» es la página citada, no este sitio.',
    searchFailed: 'Una búsqueda falló, así que esto se basa en menos resultados de lo habitual.',
    noSearch: 'La búsqueda falló, así que no hubo nada que leer.',
    simulated: 'Simulación: estos resultados y modelos son inventados para una demostración.',
  },
  de: {
    unanswered: 'Die gefundenen und geprüften Fakten beantworten diese Frage nicht.',
    theirVoice: 'Mit „wir“ ist hier die zitierte Seite gemeint, nicht diese Website.',
    searchFailed: 'Eine Suche ist fehlgeschlagen, daher beruht dies auf weniger Ergebnissen als üblich.',
    noSearch: 'Die Suche ist fehlgeschlagen, daher gab es nichts zu lesen.',
    simulated: 'Simuliert: Diese Ergebnisse und Modelle sind für eine Vorführung erfunden.',
  },
  fr: {
    unanswered: 'Les faits trouvés et vérifiés ne répondent pas à cette question.',
    theirVoice: 'Ici, « nous » désigne la page citée, et non ce site.',
    searchFailed: 'Une recherche a échoué ; ceci repose donc sur moins de résultats que d’habitude.',
    noSearch: 'La recherche a échoué ; il n’y avait donc rien à lire.',
    simulated: 'Simulation : ces résultats et ces modèles sont inventés pour une démonstration.',
  },
};
