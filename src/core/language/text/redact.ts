const EMAIL =
  /[^\s@<>(),;:]+ ?(?:[@＠]|[([]at[)\]]) ?[\p{L}\p{N}-]+(?:(?:\.| ?[([]dot[)\]] ?| dot )[\p{L}\p{N}-]+)+|[\w.+-]+@[\w-]+|[\w.+-]+ at [\w-]+(?: dot [\w-]+)+/giu;
/** Seven digits or more, however they are grouped. This matches card and account numbers too. */
const PHONE = /\+?\(?\p{Nd}(?:[\s()./\p{Pd}]{0,3}\p{Nd}){6,}/gu;
const DATE = /^(\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./](19|20)\d\d)$/;

/** Masks email addresses and long numbers. Names stay, since no pattern can recognise them. */
export function redact(text: string): string {
  return text.replace(EMAIL, '[email]').replace(PHONE, (number) => (DATE.test(number) ? number : '[phone]'));
}
