/** One set for every package. `scout eval` measures the effect of a change. */
export const TUNING = {
  // What a word weighs, against its idf.
  rarity: 1,
  localSpread: 0.2,
  aside: 0.4,
  lightWord: 0.2,
  unknownWord: 0.7,
  vagueAspect: 0.4,
  // How fully another word stands in for the one that was asked.
  synonym: 0.8,
  kind: 0.6,
  compoundPart: 0.5,

  // The parts of the lexical score.
  bm25: 0.4,
  cover: 0.3,
  viewCover: 0.1,
  precision: 0.2,
  askedCover: 0,
  gist: 0.4,
  /** The lexical score's weight beside the encoder's cosine. */
  lexicalWithEncoder: 0.25,
  /** A source on the subject itself beats an equal one on the whole site. */
  ownSource: 0.05,

  // The least score that counts as found. Question matches question more closely than it matches prose.
  lexicalProse: 0.25,
  lexicalTitled: 0.2,
  lexicalPhrased: 0.4,
  encodedProse: 0.45,
  encodedTitled: 0.45,
  encodedPhrased: 0.6,
  noSharedWord: 0.03,

  // How close a source must be before it may say yes or no.
  sureCosine: 0.5,
  sureCover: 0.5,
  /** From this cosine on, a word is of the kind that a list holds. */
  sameKind: 0.45,
  /** From this cosine on, a draft's word may stand for a source's. */
  nearWord: 0.65,
};
if (typeof process !== 'undefined' && process.env.T) Object.assign(TUNING, JSON.parse(process.env.T)); // TEMP
