/** HTML that is safe to put in a page as it is. */
export class Markup {
  constructor(readonly source: string) {}
}

type Value = Markup | string | number | false | undefined | Value[];

function write(value: Value): string {
  if (value instanceof Markup) return value.source;
  if (Array.isArray(value)) return value.map(write).join('');
  return value === false ? '' : String(value ?? '').replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A template in which every value is escaped, unless it is itself markup. */
export function markup(strings: TemplateStringsArray, ...values: Value[]): Markup {
  return new Markup(strings.map((text, at) => text + write(values[at])).join(''));
}
