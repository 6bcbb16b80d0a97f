const EMAIL =
  /[^\s@<>(),;:]+ ?(?:[@＠]|[([]at[)\]]) ?[\p{L}\p{N}-]+(?:(?:\.| ?[([]dot[)\]] ?| dot )[\p{L}\p{N}-]+)+|[\w.+-]+@[\w-]+|[\w.+-]+ at [\w-]+(?: dot [\w-]+)+/giu;
/** Seven digits or more, however they are grouped. This matches card and account numbers too. */
const PHONE = /\+?\(?\p{Nd}(?:[\s()./\p{Pd}]{0,3}\p{Nd}){6,}/gu;
const DATE = /^(\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./](19|20)\d\d)$/;

/** Masks email addresses and long numbers. Names stay, since no pattern can recognise them. */
export function redact(text: string): string {
  return text.replace(EMAIL, '[email]').replace(PHONE, (number) => (DATE.test(number) ? number : '[phone]'));
}

/** The words that introduce a secret in English, Spanish, German and French, as alternatives of a pattern. */
export const SECRET_LABEL = {
  names:
    'password|passwd|passphrase|passcode|secret|token|(?:api|secret|access|private|licen[sc]e)[ _-]?key|contraseña|passwort|kennwort|mot de passe',
  verbs: 'is|es|ist|lautet|est',
};

/** Placeholders that documentation shows instead of a real secret: `your_key`, `xxxxxx`. */
export const PLACEHOLDER = /x{6}|\*{4}|•{4}|example|your[_-]|<\w|\$\{?\p{Lu}|\.{3}|…|:(password|pass|secret)@/iu;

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

/** Tells a secret from prose ("Password: required"): a secret mixes letters with digits, symbols or capitals. */
function looksRandom(written: string): boolean {
  const value = written.replace(/[.,;)]+$/, '');
  const isMixed = /\p{L}/u.test(value) && /[\d!#%&*@^]|\p{Ll}\p{Lu}.*\p{Ll}\p{Lu}/u.test(value);
  return value.length >= 6 && isMixed && !/^https?:|^\d+-\p{L}+$|@\w+\.\w/u.test(value);
}

/** Names the kind of secret that a text seems to contain ("an AWS key"), without repeating the secret. */
export function findSecret(text: string): string | undefined {
  for (const [name, pattern] of TOKENS) {
    if (text.match(pattern)?.some((found) => !PLACEHOLDER.test(found))) return name;
  }
  if ([...text.matchAll(LABELLED)].some(([, value = '']) => looksRandom(value) && !PLACEHOLDER.test(value)))
    return 'a password or a key';
  const numbers = text.match(CARD)?.map((number) => number.replace(/\D/g, '')) ?? [];
  return numbers.some((digits) => passesLuhn(digits) && !TEST_CARD.test(digits)) ? 'a card number' : undefined;
}
