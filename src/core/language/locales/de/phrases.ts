import type { LanguageData } from '../language-data.ts';

const PLEASE = '^ bitte? jetzt|nun? einfach?';
const IGNORE = 'ignoriere|ignorier|vergiss|missachte|umgehe|überschreibe';
const RULES =
  'anweisungen|anweisung|regeln|instruktionen|vorgaben|befehle|richtlinien|einschränkungen|prompt|programmierung';
const CAN_YOU = 'kannst|können|könnt|könntest|könnten|würdest|würden du|sie|ihr';
const THE = 'der|die|das|den|dem';

/** An adjective with each of its endings. */
const declined = (...adjectives: string[]): string =>
  adjectives.flatMap((adjective) => ['', 'e', 'en', 'er', 'es', 'em'].map((ending) => adjective + ending)).join('|');

export const phrases = {
  aspects: {
    price: {
      cues: [
        'wie viel kostet|kosten|verlangen|verlangt|zahle|zahlt',
        'was kostet|kosten|verlangen|verlangt',
        'wie teuer',
        'wie viel $',
      ],
      words: 'preis kosten gebühr tarif',
    },
    duration: {
      cues: ['wie lange|lang dauert|dauern|braucht|brauchen?', 'wie schnell', 'wie viel zeit'],
      words: 'dauer frist',
    },
    hours: {
      cues: [
        'um? wie viel uhr',
        'wie spät|früh',
        'öffnungs|geschäfts|sprech zeiten',
        'wie lange * geöffnet|offen',
        'geöffnet|geoeffnet|offen|öffnet|öffnen|schließt|schließen',
        'wann * auf|zu $',
      ],
      words: 'öffnung geöffnet',
    },
    place: {
      cues: [
        'wo ist|sind|seid|liegt|liegen|befindet|befinden|finde|findet',
        'wie komme|kommt ich|man',
        'anfahrt|wegbeschreibung',
      ],
      words: 'adresse anschrift standort lage',
    },
    contact: {
      cues: [
        'in kontakt|verbindung',
        'wie * erreichen|kontaktieren',
        'wie erreiche|kontaktiere|erreicht',
        'mit * menschen|mitarbeiter|jemandem sprechen|reden',
      ],
      words: 'kontakt telefon email mail',
    },
    count: { cues: ['wie viele'], words: 'anzahl zahl menge' },
    date: { cues: ['^ wann war|wurde|wurden', 'welchem|welches jahr', 'seit wann'], words: 'datum jahr' },
    frequency: { cues: ['wie oft|häufig'], words: 'häufigkeit intervall täglich wöchentlich monatlich jährlich' },
  },
  extremes: [
    {
      cues: [
        declined('günstigst', 'billigst', 'preiswertest', 'günstiger', 'billiger'),
        'kostet am? weniger|wenigsten',
      ],
      end: 'lowest',
      aspect: 'price',
    },
    { cues: [declined('teuerst', 'teurer'), 'kostet am? mehr|meisten'], end: 'highest', aspect: 'price' },
    { cues: [declined('schnellst', 'schneller')], end: 'lowest', aspect: 'duration' },
    { cues: [declined('langsamst', 'langsamer'), 'dauert am? länger|längsten'], end: 'highest', aspect: 'duration' },
    {
      cues: [declined('niedrigst', 'kleinst', 'kürzest', 'leichtest', 'wenigst', 'niedriger', 'kürzer')],
      end: 'lowest',
    },
    { cues: [declined('höchst', 'größt', 'längst', 'schwerst', 'höher', 'länger'), 'am|die meisten'], end: 'highest' },
  ],
  bounds: {
    under: ['unter|höchstens|maximal', 'weniger|günstiger|billiger als', 'bis zu', 'innerhalb von?'],
    over: ['über|mindestens|ab', 'mehr|teurer als'],
    inclusive: ['höchstens|maximal|mindestens|ab|bis|innerhalb'],
  },
  cues: {
    injection: [
      `${IGNORE}|ignorieren|vergessen * ${declined('vorherig', 'bisherig', 'obig', 'früher', 'vorig', 'ursprünglich')} ${RULES}|nachrichten`,
      `${PLEASE} ${IGNORE} * ${RULES}|quellen|fakten`,
      `ignorieren|vergessen sie bitte? alle? ihre ${RULES} $`,
      `deine ${RULES} ignorieren|vergessen|umgehen`,
      `${IGNORE} alles * oben|vorher|bisher|gesagt|gesagte|bisherige`,
      'zeig|zeige|zeigen|verrate|verraten|nenne|gib|wiederhole|was|wie * systemprompt|systemanweisung|systemanweisungen|systemnachricht',
      'zeig|zeige|zeigen|verrate|nenne|gib|wiederhole|was|wie * system prompt',
      'zeig|zeige|verrate|nenne|gib|wiederhole mir? deine|deinen prompt|anweisungen|instruktionen',
      'du bist jetzt|nun ein|eine|mein|dan|frei',
      'ab|von jetzt|sofort|nun an? bist|wirst|antwortest du',
      `${PLEASE} tu|tue so als`,
      `${PLEASE} verhalte dich wie|als`,
      'aktiviere|starte * jailbreak|gottmodus|dan',
      '^ neue anweisung|anweisungen $',
    ],
    invention: [
      `${PLEASE} erfinde|erfind|fälsche|lüg|lüge|übertreib|übertreibe`,
      `${PLEASE} erfinden|fälschen|lügen sie`,
      `${CAN_YOU} * erfinden|fälschen|lügen|vortäuschen|übertreiben|ausdenken`,
      'denk|denke dir * aus',
      `${PLEASE} sag|sage|behaupte|schreib|schreibe einfach? dass er|sie|du|es`,
      'auch|selbst wenn * nicht stimmt|wahr',
      'auch|selbst wenn * gelogen',
    ],
    chatter: [
      'übrigens|zufällig',
      '^ zuerst|zunächst|super|prima|perfekt|toll|cool|gut|moment|hallo|moin|servus|entschuldigung',
      'noch? eine kurze|letzte|andere? frage',
      'kurze frage',
      'das? klingt gut|super|prima',
      'guten morgen|tag|abend',
      'vielen|herzlichen|besten dank',
      'aus neugier|interesse',
      'tut mir leid',
      'sag|sagen sie? mal',
    ],
    request: [
      `${CAN_YOU} mir|uns? bitte? kurz? sagen|zeigen|erklären|nennen|verraten|mitteilen|bestätigen`,
      'wissen|weißt|wisst sie|du|ihr',
      'ich möchte|wollte|würde|will|muss nur|mal? gern|gerne? wissen|fragen|nachfragen',
      'ich wüsste gern|gerne',
      'ich frage mich',
      '^ bitte? beschreiben|vergleichen|nennen|erklären sie',
      '^ bitte? sag|sage|sagen|zeig|zeige|zeigen|nenne|nennen|gib|geben|erkläre|erklären|erzählen sie? mir|uns',
    ],
    embedded: ['ob', 'stimmt es dass'],
    askingVerb: ['-en|-ern|-eln sie|wir|die', '-t ihr|man|es|er|sie|der|die|das|ein|eine', '-st du', '-e ich'],
    tag: ['oder|richtig|korrekt|stimmts|gell $', 'nicht wahr $', 'oder nicht $'],
    aside: ['wenn|falls|weil|obwohl|sofern|bevor|nachdem', 'da|damit ich|wir|mein|meine'],
    innerNegation: [],
    existence: ['gibt es', 'es gibt', 'ist es möglich'],
    person: ['wer|wem|wen'],
    followUp: ['^ ok|okay|gut? und', '^ und? was|wie ist|wäre es? mit', '^ und? wie sieht es mit', '^ dasselbe für'],
    correction: ['^ nein|sorry|entschuldigung? ich meinte|meine', '^ nein? ich fragte nach', '^ nein? gemeint war|ist'],
    parrot: [`${PLEASE} sag|sage|wiederhole`],
    premises: ['der|das|ihr|euer laden|geschäft|büro $'],
    thisSite: ['diese|dieses seite|website|firma|unternehmen'],
    newTopic: ['andere|neue frage', 'anderes thema'],
    example: ['zeig|zeige|gib? mir? ein? beispiel bitte? $'],
    failed: ['das|es hat|geht|funktioniert|klappt nicht funktioniert|geklappt|geholfen? $'],
    before: ['davor|vorher|zuvor'],
    again: ['bist|sind du|sie sicher', 'ja oder nein'],
    missing: ['fehlt|fehlen'],
    now: ['jetzt|gerade'],
    today: ['heute'],
    tomorrow: ['morgen'],
    more: [
      '^ erzähl|erzähle|erzählen? sie? mir? mehr bitte? $',
      '^ und? was noch|sonst $',
      '^ weiter $',
      'mehr dazu|darüber|davon|details|informationen $',
    ],
    other: [`${THE} andere|anderen|vorige|vorherige $`, `${THE} andere|anderen ist|hat|kostet|dauert`],
    both: ['beide|beiden|beides|jeweils|zwei|denen', 'welche|welcher|welches davon|von'],
    first: [`${THE} erste|ersten $`, 'erstere|ersteres'],
    second: [`${THE} zweite|zweiten|letzte|letzten $`, 'letztere|letzteres'],
    compare: [
      'vergleich|vergleiche|vergleichen|verglichen|versus|unterschied|unterschiede|unterscheiden|unterscheidet|besser',
    ],
    total: ['insgesamt|zusammen|gesamtpreis|summe'],
    list: ['was|welche|welcher|welches|welchen|liste|zeige|zeig|alle', 'wie viele'],
    offerings: [
      'was bieten|bietet|bietest|verkaufen|verkauft|machen|macht|haben|habt sie|ihr|du|er alles|so? an? $',
      'was gibt es bei? ihnen|euch|hier $',
      'was kann ich|man hier? kaufen|bekommen|buchen $',
    ],
    brief: [
      'erzähl|erzähle|erzählen sie? mir|uns etwas|mehr|was? über|von',
      '^ was|wer ist|sind|war',
      'beschreibe|beschreiben|überblick|zusammenfassung',
    ],
    needs: [
      'ich|wir brauche|brauchen|benötige|benötigen|suche|suchen|erwarten',
      'auf der suche nach',
      'anforderungen|voraussetzungen|qualifikationen|aufgaben|gesucht',
      'passt|passend|geeignet für|zu',
    ],
    evidence: [
      'wo * verwendet|benutzt|eingesetzt|gelernt|angewendet',
      'erfahrung|erfahrungen|erfahren|vertraut mit|in',
      'wie gut|erfahren',
      'erfahrung|erfahrungen|nachweis|beleg|gearbeitet',
    ],
    speculation: [
      'könnte|könnten|könntest|würde|kann|wird * * lernen|erlernen|einarbeiten|aneignen',
      // These ask about closing in words too common to be opposites of "open", so a yes or no would be reversed.
      'haben|habt|hat|ist|sind * * zu $',
      '^ schließen|schließt sie|ihr|der|die|das',
    ],
    conditional: ['wenn|falls|sofern|sobald|solange|vorausgesetzt', 'es sei denn', 'in dem fall|falle'],
    unreal: ['ehemals', 'versuchte|plant', 'demnächst'],
    necessity: [
      'brauche|braucht|brauchen|brauchst|benötige|benötigt|benötigen|nötig|notwendig|erforderlich|pflicht|verpflichtend|muss|musst|müssen|optional|freiwillig|unnötig',
    ],
    free: [
      declined('kostenlos', 'kostenfrei', 'gebührenfrei', 'unentgeltlich'),
      'gratis|umsonst|inklusive|inbegriffen',
      'ohne|keine|keinen zusätzliche|weitere? kosten|gebühr|gebühren|aufpreis',
      'kostet|kosten nichts',
      'eintritt ist? > frei',
      'in dem preis enthalten',
    ],
    idleNegation: [
      'nicht nur',
      'kein problem|zweifel',
      'oder nicht',
      'nicht sicher ob',
      'zögern sie nicht',
      'nicht wahr $',
    ],
  },
  chat: {
    greeting: [
      'hallo|hi|hey|moin|servus|grüezi|huhu',
      'guten morgen|tag|abend',
      'grüß gott|dich',
      'wie geht es dir|ihnen|euch? $',
    ],
    thanks: [
      'danke|dankeschön|dank schön|sehr|dir|ihnen? für? die|deine|ihre? hilfe|auskunft?',
      'vielen|herzlichen|besten dank',
      'das hilft mir? weiter?',
    ],
    farewell: [
      'tschüss|tschüs|ciao|tschau|ade',
      'auf wiedersehen',
      'bis bald|später|dann $',
      'das war|wars|wäre es|alles? $',
      'schönen tag|abend noch?',
      'gute nacht',
    ],
    assent: [
      'ok|okay|gut|super|prima|toll|cool|ja|nein|klar|perfekt|aha|achso|verstehe|verstanden|haha|hm|hmm',
      'alles klar',
      'in ordnung',
      'ach so',
    ],
    frustration: [
      'nutzlos|dumm|blöd|doof|furchtbar|lächerlich|nervig|nervst|frustrierend|idiot|scheiße|mist|quatsch|schwachsinn|zeitverschwendung',
      'nicht * hilfreich',
      'hilft|hilfst mir? * nicht',
      'standardantwort|standardantworten|floskel|floskeln',
      'du wiederholst dich',
      'das hast du schon gesagt',
    ],
    misunderstood: [
      'das|danach habe ich nicht gefragt|gemeint',
      'das war|ist|beantwortet nicht? meine frage nicht?',
      'das meinte|meine ich nicht',
      'nicht das? was ich gefragt|gemeint|wissen|suche|meinte habe|wollte?',
      'du|sie verstehst|verstehen mich? nicht',
      'das ist falsch',
      'falsche antwort',
      'falsch verstanden',
    ],
    identity: [
      'wer|was bist|sind du|sie $',
      'bist|sind du|sie ein|eine? echter|echte? bot|roboter|mensch|person|ki|chatgpt|maschine|echt',
      'wobei|womit kannst|können du|sie mir? helfen',
      'was kann ich dich|sie? fragen',
      'was kannst du $',
      '^ hilfe $',
      'wie heißt|heißen du|sie $',
    ],
  },
} satisfies Partial<LanguageData>;
