/** Cloudflare replaces each email address in a page with a code, which its script turns back in the browser. */
import type { Parents } from 'hast';
import { PLACEHOLDER } from '../document/text.ts';
import { attribute, textOf } from './tree.ts';

const LINK = /\/cdn-cgi\/l\/email-protection\/?(?:#(.*))?$/;
const STAND_IN = /^\s*\[email\sprotected\]\s*$/;

/** The code is hexadecimal UTF-8, with each byte XORed with the first. */
function decodeAddress(code = ''): string | undefined {
  if (!/^([\da-f]{2}){2,}$/i.test(code)) return undefined;
  const [key = 0, ...bytes] = Buffer.from(code, 'hex');
  const text = Buffer.from(bytes.map((byte) => byte ^ key)).toString();
  return /[\p{Cc}\uFFFD]/u.test(text) ? undefined : text;
}

/** Restores the addresses and their links. One that cannot be decoded takes its sentence with it. */
export function revealEmails(parent: Parents): void {
  parent.children.forEach((child, at) => {
    if (child.type !== 'element') return;
    revealEmails(child);
    const link = LINK.exec(attribute(child, 'href'));
    const target = decodeAddress(link?.[1]);
    if (link) child.properties.href = target && `mailto:${target}`;
    if (!('dataCfemail' in child.properties) && !(link && STAND_IN.test(textOf(child)))) return;
    const value = decodeAddress(attribute(child, 'dataCfemail')) ?? target?.replace(/\?.*/, '') ?? PLACEHOLDER;
    // With no link, the code may stand for any text with an "@", such as a package's version in a command.
    if (target) child.children = [{ type: 'text', value, position: child.position }];
    else parent.children[at] = { type: 'text', value, position: child.position };
  });
}
