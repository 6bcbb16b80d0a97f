/** The panel’s web search. Fetched when a visitor presses "Search the web". */
const strings = {
  webOffer: 'Search the web?',
  webLeaves:
    'This question would leave your device for {host}, which passes it to AI models and a search engine. The answer would not be this site’s.',
  webSimulated:
    'This question would leave your device for {host}. It is a demonstration: the results and the models are simulated.',
  webStored:
    'The question is also kept there to train an AI model. Email addresses and long numbers are removed first; names are not.',
  webStart: 'Search',
  webSearching: 'Searching the web…',
  webSteps: 'Steps: {count}',
  webRoles: 'The student is a cheaper AI model, which asks the teacher when it is unsure.',
  webCosts: 'This cost the site {cost}; the teacher alone would have cost {alone}.',

  planner: 'Planning',
  searcher: 'Searching',
  triage: 'Sorting',
  reader: 'Reading',
  writer: 'Writing',
  student: 'Student',
  teacher: 'Teacher',
  tool: 'Tool',
  escalated: 'Escalated',
  uncertified: 'Uncertified',
  simulated: 'Simulated',
  stepFailed: 'Failed',

  webBusy: 'There have been too many searches just now. Please try later.',
  webQuota: 'The allowance for searches is used up for now.',
  webRefused: 'This question cannot be searched for.',
  webFailed: 'That did not work. Please try again.',

  codeHave: 'I have an access code',
  codeAgain: 'Enter another',
  codeLabel: 'Access code',
  codeSend: 'Use code',
  codeAccepted: 'Your access code was accepted.',
  codeWrong: 'That code was not accepted.',
  codeBusy: 'There have been too many tries. Please try later.',
};

export type ResearchStrings = typeof strings;
export default strings;
