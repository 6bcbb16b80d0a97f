/** The launcher and the empty frame. Every visitor downloads these in every language, so keep them few. */
const strings = {
  launcher: 'Ask a question',
  title: 'Assistant',
  starting: 'Starting…',
  unavailable: 'The assistant could not be loaded.',
  outdated: 'This browser is too old for the assistant. Please update it.',
  close: 'Close',
};

export type ShellStrings = typeof strings;
export default strings;
