import type { Bundle } from '../../core/knowledge/bundle.ts';
import type { Fault, Locator } from '../../core/knowledge/package-error.ts';
import { factId } from '../../core/knowledge/sources.ts';
import { PLACEHOLDER, SECRET_LABEL } from '../../core/language/text/secret-patterns.ts';
import type { Places } from './places.ts';

const TOKENS: [name: string, pattern: RegExp][] = [
  ['a private key', /-----BEGIN [A-Z ]*PRIVATE KEY/g],
  ['an AWS key', /\b(?:AKIA|ASIA)[A-Z\d]{16}\b/g],
  ['a GitHub or GitLab token', /\b(?:gh[pousr]_|github_pat_|glpat-)[\w-]{20,}/g],
  ['a Stripe key', /\b(?:[sr]k_(?:live|test)|whsec)_\w{16,}/g],
  ['a Slack token', /\bxox[abprs]-[\w-]{10,}|hooks\.slack\.com\/services\/[\w/]{20,}/g],
  ['an API key', /\b(?:sk-|SG\.|hf_|npm_|AIza|shpat_)(?=[\w.-]{0,99}\d)[\w.-]{20,}/g],
  ['a signed token', /\beyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,}/g],
  ['an address with a password', /:\/\/[^\s:/@]{1,99}:[^\s:/@]{3,99}@/g],
];
const LABELLED = new RegExp(
  `(?<![a-z])(?:${SECRET_LABEL.names})["']?(?: ?[:=] ?| (?:${SECRET_LABEL.verbs}):? )["'“]?([^\\s"'”]{6,})`,
  'giu',
);
const CARD = /(?<![\d/=-])[3-6]\d{3}(?:[ -]?\d){11,12}(?![\d-])/g;
/** The numbers that payment providers publish for testing. */
const TEST_CARD = /^(4242){4}$|^41{15}$|^40000|^5{12}4{4}$/;

function passesLuhn(digits: string): boolean {
  const values = [...digits].reverse().map((digit, at) => Number(digit) * ((at % 2) + 1));
  return values.reduce((sum, value) => sum + (value > 9 ? value - 9 : value), 0) % 10 === 0;
}

/** "Password: required" is prose. A value with digits or odd capitals among its letters is not. */
function looksRandom(written: string): boolean {
  const value = written.replace(/[.,;)]+$/, '');
  const isMixed = /\p{L}/u.test(value) && /[\d!#%&*@^]|\p{Ll}\p{Lu}.*\p{Ll}\p{Lu}/u.test(value);
  return value.length >= 6 && isMixed && !/^https?:|^\d+-\p{L}+$|@\w+\.\w/u.test(value);
}

/** What in a text looks like a secret, in words that do not give it away. */
export function findSecret(text: string): string | undefined {
  for (const [name, pattern] of TOKENS) {
    if (text.match(pattern)?.some((found) => !PLACEHOLDER.test(found))) return name;
  }
  if ([...text.matchAll(LABELLED)].some(([, value = '']) => looksRandom(value) && !PLACEHOLDER.test(value)))
    return 'a password or a key';
  const numbers = text.match(CARD)?.map((number) => number.replace(/\D/g, '')) ?? [];
  return numbers.some((digits) => passesLuhn(digits) && !TEST_CARD.test(digits)) ? 'a card number' : undefined;
}

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

/** Searches everything that a bundle would publish, but for the ids that the owner has `allowed`. */
export function secretFaults(bundle: Bundle, places: Places, settingsFile: Locator, allowed: string[]): Fault[] {
  const faults: Fault[] = [];
  const search = (id: string, value: unknown, place: (cause: string) => Fault): void => {
    const secret = allowed.includes(id) ? undefined : stringsIn(value).map(findSecret).find(Boolean);
    const remedy = `Remove it or, if everyone may see it, add that id to "public" in scout.yaml`;
    if (secret) faults.push(place(`"${id}" holds what looks like a secret: ${secret}. ${remedy}`));
  };
  for (const { facts = {}, ...entity } of bundle.entities) {
    search(entity.id, entity, (cause) => places.entity(entity.id, cause));
    for (const [key, values] of Object.entries(facts)) {
      const id = factId(entity, key);
      search(
        id,
        values.map((value) => `${key}: ${value}`),
        (cause) => places.source(id, cause),
      );
    }
  }
  for (const passage of bundle.passages) {
    search(passage.id, [passage, `${passage.title?.replace(/\?$/, '')}: ${passage.text}`], (cause) =>
      places.source(passage.id, cause, 'text'),
    );
  }
  const { reviewed = [], ...settings } = bundle.settings;
  for (const [key, value] of Object.entries(settings)) search(key, value, (cause) => settingsFile.fault([key], cause));
  for (const {
    text,
    sources: [id = ''],
  } of reviewed)
    search(id, text, (cause) => places.source(id, `the reviewed wording of ${cause}`));
  return faults;
}
