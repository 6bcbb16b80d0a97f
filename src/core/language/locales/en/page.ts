/** The page around the element, in the installable app and under `scout dev`. */
const strings = {
  eyebrow: 'Ask about',
  facts: 'Only this site’s facts',
  factsDetail: 'Answers show their sources, and say so when there is none.',
  checked: 'Checked before you see it',
  checkedDetail: 'An AI model may word an answer. Code holds each sentence to its source.',
  local: 'On your device',
  localDetail: 'The model runs in this browser, and downloads only if you agree.',
  update: 'Load the new version',
};

export type PageStrings = typeof strings;
export default strings;
