import type { ImportLabels } from '../../../core/language/locales/en/owner.ts';
import { ownerWords } from '../../../core/language/owner-words.ts';

/**
 * The words that importers look for. A file does not say what language its headers are in, so each list holds
 * English, Spanish, German and French together, without case or accents and with hyphens for spaces.
 */
const lists = {
  // Column headers.
  id: 'id slug',
  name: 'name title nombre titulo bezeichnung titel nom titre product-name item-name service-name plan-name',
  /** Headers that name the kind of thing that each row is. */
  thing: `product service item plan model course class dish room treatment tour package event tier
    producto servicio articulo modelo curso plato produkt leistung artikel modell kurs gericht tarif
    produit article modele cours plat forfait`,
  type: 'type kind tipo typ',
  aliases: 'alias aliases also-known-as synonyms',
  url: 'url link page enlace lien',
  description:
    'description body body-html details summary about notes note descripcion notas beschreibung hinweis remarques',
  question: 'question questions q faq pregunta preguntas frage fragen',
  answer: 'answer answers a response reply respuesta respuestas antwort antworten reponse reponses',
  /** Units that are too long to be recognised as abbreviations. */
  unit: `mins minutes hours days weeks months years grams miles inches dollars euros pounds kcal
    minutos horas dias minuten stunden tage heures jours`,
  total: 'total totals subtotal grand-total sum summe gesamt',

  /** The accessible labels of tick and cross icons. */
  yes: 'yes included available supported check tick si incluido disponible ja enthalten inklusive oui inclus',
  no: `no not-included not-available not-supported unavailable excluded cross no-incluido no-disponible nein
    nicht-enthalten nicht-inklusive non non-inclus`,
  /** Headings that say only that prices follow. */
  prices: `price prices pricing list rates fees costs menu our the precio precios tarifas lista de nuestros preis preise
    preisliste unsere prix tarif tarifs nos`,
  /** Prefixes that keep a hyphen at the end of a line ("self-"). Any other word is rejoined without it. */
  hyphenated: 'non self well half anti all off e semi',
  /** After a hyphen, these mark it as a suspended hyphen: "pre- and post-natal". */
  and: 'and or y o und oder et ou',

  /** Page titles that say nothing of the page's topic. */
  emptyTitle: `home homepage welcome index faq faqs frequently-asked-questions questions help untitled
    inicio preguntas-frecuentes startseite haufige-fragen accueil questions-frequentes`,
  contact: `contact contacts contact-us contact-me contactus get-in-touch contacto contactanos kontakt
    contactez-nous nous-contacter`,
  /** In a link's text: places where people answer questions. */
  help: `help support question questions forum forums discussion discussions issue issues bug bugs chat mailing
    ayuda soporte foro hilfe aide assistance`,
  /** In a link's address, as its last step or its host's first. */
  helpAddress: 'issues discussions discuss forum forums chat helpdesk',
  repository: 'repository repo source code github gitlab codeberg repositorio quellcode depot',
  /** These add nothing to a link's text: "Report an issue". Any other word may change its sense: "Help us". */
  linkFiller:
    'a an the our and on in get ask join report open file view tracker list community user live center centre',
  /** "Support" may ask for money. */
  giving: 'donate donation donations sponsor sponsors funding',
  about: `about about-us about-me who-we-are intro introduction sobre-nosotros sobre-mi quienes-somos acerca-de uber-uns
    ueber-uns uber-mich a-propos qui-sommes-nous`,
  /** The names of a part of a site, which many pages may have in their titles. */
  part: 'blog news docs documentation manual guide reference shop noticias documentacion dokumentation actualites',
  /** Sites where people and businesses keep a profile. */
  profiles: 'github gitlab linkedin twitter mastodon bluesky bsky instagram facebook dribbble behance youtube',
  step: 'step paso schritt etape',
  /** Links and small print in a footer that answer no question. */
  smallPrint:
    'copyright powered-by made-with built-with all-rights-reserved derechos-reservados rechte-vorbehalten droits-reserves',
};

export type WordList = keyof typeof lists;

export const WORDS = Object.fromEntries(
  Object.entries(lists).map(([name, list]) => [name, new Set(list.split(/\s+/))]),
) as Record<WordList, Set<string>>;

/** The words that the importer adds to a site's own, in English if the language has no locale. */
export function labelsFor(language: string): ImportLabels {
  return ownerWords(language).importer;
}

/** schema.org names the days in English, whatever the page's language. */
export const SCHEMA_DAYS = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'];

/** What a page's markup or text calls a date. */
export const DATING = {
  changed: /updat|modifi|edited|revised|lastmod|actualiz|aktualis|geändert|mise? à jour/i,
  published: /publish/i,
};

/** How a site introduces itself, in the four languages of `lists`. */
export const NAMING = {
  is: 'is|es|ist|est',
  articles: 'an?|the|una?|el|la|eine?|der|die|das|une|le',
  iAm: "I['’]m|I am|[Mm]y name is|[Ww]e['’]re|[Ww]e are|[Ss]oy|[Mm]e llamo|[Ii]ch bin|[Ii]ch heiße|[Jj]e suis|[Jj]e m['’]appelle",
  /** The small words inside a name. */
  joiners: 'of|the|and|&|de|del|la|y|von|van|der|und|du|des|à|et',
  /** A phrase that starts with one of these points at a thing, and does not name it. */
  determiner:
    /^(an?|this|that|our|my|your|each|every|est[ae]|nuestr[oa]|mi|diese[rs]?|unsere?|meine?|ce|cette|notre|mon)( |$)/i,
};

/** Patterns that recognise an English CV, and that tell a job title from an employer. */
export const CV = {
  experience: `experience work-experience professional-experience relevant-experience employment employment-history
    work-history career career-history work`.split(/\s+/),
  sections:
    /^(education|(technical )?skills|projects|publications|awards|volunteer\w*|references|languages|interests)\b/i,
  titles: /\b(curriculum|r[eé]sum[eé]|cv|about|our|my)\b/i,
  /** A further section of jobs. */
  moreExperience: /\b(experience|employment|career|jobs|positions|roles|internships)$/i,
  /** In the order of the year. */
  months:
    'jan|january|feb|february|mar|march|spring|apr|april|may|jun|june|summer|jul|july|aug|august|sep|sept|september|autumn|fall|oct|october|nov|november|dec|december|winter',
  /** These stand where an employer might, and are none. */
  terms:
    /^(remote|hybrid|on-?site|freelance|self-employed|temporary|permanent|contract|(full|part)[- ]time( contract)?)$/i,
  /** After a comma, these are still part of the employer's name. */
  companyForms: 'Inc|Ltd|LLC|LLP|PLC|GmbH',
  /** Signs of a sentence, which a job title is not. */
  prose: /^I |\b(we|he|she|was|were|as|an?)\b|\p{Ll}{4}\. /u,
  present: 'present|now|today|current|ongoing',
  roles:
    /\b(engineer|developer|programmer|designer|manager|director|lead|head|chief|officer|president|founder|intern|trainee|apprentice|assistant|associate|analyst|consultant|specialist|coordinator|administrator|architect|researcher|fellow|teacher|lecturer|professor|tutor|writer|editor|producer|nurse|chef|cook|accountant|supervisor|representative|advis[eo]r|executive|agent|clerk|owner|c[etfo]o|vp|\p{L}{3,}(ist|ician|grapher))\b/iu,
};

const PERSONAL_LABEL = String.raw`(?:date(?: and place)? of birth|birth ?date|birthday|d\.?o\.?b\.?|born|geburtsdatum|geboren|geb\.|date de naissance|née?(?:\(e\))?|fecha de nacimiento|nacid[oa]|(?:home |postal |street )?address|anschrift|adresse|dirección|domicilio)`;
const NAME = String.raw`\p{Lu}[\p{L}'’.-]*`;
/** Where one detail of a CV's heading starts, and where it ends: at a separator, or at the next label or contact. */
const START = String.raw`(?<=^|[,;|·•.] |\S*[\p{Lu}\d@]\S* )`;
const END = String.raw`(?=\s*[;|·•]|,? (?:\p{L}+:|\S+@|\+\d)|\. \p{Lu}|\.?$)`;

/** Patterns for what a CV tells an employer, and should not tell everyone. In the four languages of `lists`. */
export const PERSONAL = {
  fileName: /(^|[^\p{L}])(cv|r[eé]sum[eé]|lebenslauf)(?!\p{L})[^/]*$/iu,
  title: /^(cv|r[eé]sum[eé]|curriculum vit(ae|æ)|lebenslauf)(?: ?[:\p{Pd}|]|$)/iu,
  person: new RegExp(String.raw`^${NAME}(?: (?:\p{Ll}{2,3} )?${NAME}){1,3}(?:$|[,\d|·•]| [\d\p{Pd}|·•])`, 'u'),
  experience:
    /^((work|professional|relevant) )?(experience|employment)|^(work|career) history|^berufserfahrung|^exp[eé]rien/i,
  education: /^(education|(technical )?skills|ausbildung|formation|formación|educación)/i,
  /** The heading of a section that holds personal details. */
  section: /^(personal|contact|details|persönliche|kontakt|coordonnées|informations personnelles|datos personales)/i,
  label: new RegExp(`^${PERSONAL_LABEL} ?:?$`, 'iu'),
  /** A label and its value. */
  labelled: new RegExp(
    String.raw`(?:^|(?<=[;|·•.] |[\d@]\S* ))${PERSONAL_LABEL}(?: ?[:\p{Pd}]| (?=.{0,30}\d)).*?${END}`,
    'giu',
  ),
  /** These count only among personal details, since elsewhere a number beside a name is seldom an address. */
  unlabelled: [
    new RegExp(String.raw`(?<!\p{L})${PERSONAL_LABEL}(?: ?:.*?${END}| [^;|·•]{0,30}?\d{4})`, 'giu'),
    new RegExp(String.raw`\b(?:Flat|Apartment|Apt\.?|Unit) #?\d+\p{L}?\b`, 'gu'),
    new RegExp(
      String.raw`${START}(?:C\/ ?)?(?:${NAME} (?:\p{Ll}{2,3} )?){0,2}${NAME},? \d{1,3}\p{L}?(?=,? \d{4,5}\b)`,
      'gu',
    ),
    /[\p{L}-]*(?:stra(?:ß|ss)e|str\.|weg|platz|gasse|allee|damm) \d+\p{L}?\b/giu,
    new RegExp(
      String.raw`(?:${START}|(?<= at ))(?!\d{5} ${NAME}(?:$|[,;|·•]| [|·•]))\d{1,5}\p{L}? (?:(?:${NAME}|\d+\p{L}{2}) ){0,4}${NAME}(?=[,;|·•]|$| [^\p{Ll}]| \S+@)`,
      'gu',
    ),
    new RegExp(
      String.raw`${START}\d+(?: bis| ter)?,? (?:rue|avenue|boulevard|allée|chemin|impasse|place) [^,;|·•\d]+`,
      'gu',
    ),
    // A British postcode names a few houses.
    /\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}\b/g,
  ],
};

/** Labels and sentence templates for a JSON Resume. They are English, since the format has no language field. */
export const RESUME = {
  /** Strongest first. */
  strengths: {
    job: 'job',
    internship: 'internship',
    volunteering: 'volunteering',
    project: 'project',
    education: 'education',
    skill: 'listed skill',
  },
  types: { person: 'person', award: 'award', certificate: 'certificate', publication: 'publication', skill: 'skill' },
  intern: /\bintern(ship)?\b/i,
  keys: {
    occupation: 'occupation',
    location: 'location',
    email: 'email',
    phone: 'phone number',
    website: 'website',
    languages: 'languages spoken',
    interests: 'interests and hobbies',
    skills: 'skills',
    employers: 'employers',
    role: 'role',
    dates: 'dates',
    date: 'date',
    degree: 'degree',
    field: 'field of study',
    score: 'grade or GPA',
    courses: 'courses',
    technologies: 'technologies',
    organisation: 'organization',
    issuer: 'awarded by',
    publisher: 'publisher',
    level: 'level',
    covers: 'covers',
  },
  titles: {
    summary: 'Summary',
    overview: 'Overview',
    highlights: 'Achievements',
    work: 'Work experience',
    volunteer: 'Volunteering',
    education: 'Education: school and university',
    projects: 'Projects',
    awards: 'Awards',
    certificates: 'Certificates',
    publications: 'Publications',
    references: 'References',
  },
  /** Labels for the start and end dates, since visitors ask about events: "When did she graduate?". */
  events: {
    work: { start: ['Started', 'Joined'], end: ['Left', 'Leaving date', 'Ended'] },
    volunteer: { start: ['Started', 'Joined'], end: ['Left', 'Leaving date', 'Ended'] },
    education: { start: ['Started', 'Enrolled'], end: ['Graduation year', 'Finished'] },
  } as Record<string, { start: string[]; end: string[] } | undefined>,
  sentences: {
    worked: '{person} worked at {name}[ as {role}][ {dates}].',
    works: '{person} works at {name}[ as {role}][ {dates}].',
    volunteer: '{person} volunteered at {name}[ as {role}][ {dates}].',
    education: '{person} studied[ {field}] at {name}[ ({degree})][ {dates}].',
    projects: '{person} worked on the project {name}[ as {role}][ {dates}].',
    awards: '{person} won {name}[ from {issuer}][ in {date}].',
    certificates: '{person} holds the certificate {name}[ from {issuer}][ ({date})].',
    publications: '{person} published “{name}”[ with {publisher}][ in {date}].',
    references: 'Reference[ from {name}]: “{text}”',
    about: '{name}: {text}',
    between: 'from {start} to {end}',
    since: 'since {start}',
    during: 'in {start}',
    until: 'until {end}',
  },
};
