/** What the stronger model is told. It is told in English whatever the package's language, and keeps to the text's. */
export const PROMPTS = {
  /** Each gives one candidate. */
  styles: [
    'Rewrite the text as plain, complete sentences.',
    'Rewrite the text so that it is shorter and easier to read.',
    'Rewrite the text in its own words as far as you can, with only the changes that make it read naturally.',
  ],
  request:
    'Text: {text}\n{style} Keep every fact, name, number and condition, add nothing, and keep its language. Reply with the new text only.',
  repair: 'You wrote: {draft}\nThat was rejected. {reasons}',
};
