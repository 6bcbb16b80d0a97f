/** Sentences that the gateway appends to an answer from a web search. */
const strings = {
  unanswered: 'The facts that were found and verified do not answer this question.',
  theirVoice: 'Here “we” is the cited page speaking, and not this site.',
  searchFailed: 'A search failed, so this rests on fewer results than usual.',
  noSearch: 'The search failed, so there was nothing to read.',
  simulated: 'Simulated: these results and models are made up for a demonstration.',
};

export type GatewayNotices = typeof strings;
export default strings;
