import { DEV_PATHS, type Correction, type Section } from './protocol.ts';

/**
 * Creates a DOM element. The owner's panel avoids Lit, so that it does not affect the code splitting of visitors' code.
 */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const created = document.createElement(tag);
  if (className) created.className = className;
  created.append(...children);
  return created;
}

const LIST_ID = 'scout-sections';

/** Posts the owner's correction of an answer. Resolves to the message to show them. */
export async function send(correction: Correction): Promise<string> {
  const headers = { 'Content-Type': 'application/json' };
  return fetch(DEV_PATHS.corrections, { method: 'POST', headers, body: JSON.stringify(correction) }).then(
    (response) => response.text(),
    () => 'Nothing was saved, since the server cannot be reached.',
  );
}

export function button(text: string, onClick: () => void): HTMLButtonElement {
  const created = element('button', '', text);
  created.addEventListener('click', onClick);
  return created;
}

/** A search box over all sections, for when the right one was not among the candidates. */
export function sectionPicker(onPick: (id: string) => void): HTMLElement {
  const input = Object.assign(element('input', ''), { placeholder: 'Another section…', ariaLabel: 'Another section' });
  input.setAttribute('list', LIST_ID);
  let sections: Section[] = [];
  const labelOf = ({ id, title }: Section): string => `${title} (${id})`;
  const load = async (): Promise<void> => {
    sections = (await (await fetch(DEV_PATHS.sections)).json()) as Section[];
    document.getElementById(LIST_ID)?.remove();
    document.body.append(
      Object.assign(element('datalist', '', ...sections.map((each) => new Option('', labelOf(each)))), { id: LIST_ID }),
    );
  };
  const pick = button('This is the answer', () =>
    onPick(sections.find((each) => labelOf(each) === input.value)?.id ?? ''),
  );
  pick.disabled = true;
  input.addEventListener('focus', () => void load());
  input.addEventListener('input', () => (pick.disabled = !sections.some((each) => labelOf(each) === input.value)));
  return element('li', '', input, pick);
}
