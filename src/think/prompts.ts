/** What the stronger model is told. It is told in English whatever the package's language, and keeps to the text's. */
export const PROMPTS = {
  /** Each gives one candidate. */
  styles: [
    'Rewrite the text as plain, complete sentences.',
    'Rewrite the text so that it is shorter and easier to read.',
  ],
  request:
    'Text: {text}\n{style} Keep every fact, name, number and condition, add nothing, and keep its language. Reply with the new text only.',
  repair: 'You wrote: {draft}\nThat was rejected. {reasons}',
};
