/** One set for every package. `scout eval` measures the effect of a change. */
export const TUNING = {
  // What a word weighs, against its idf.
  lightWord: 0.2,
  unknownWord: 0.7,
  /** With no data file, a word that no source has is as likely to be grammar as a topic. */
  unknownWordOrGrammar: 0.35,
  vagueAspect: 0.4,
  aside: 0.4,
  /** The power of the number of the subject's sources that hold a word, by which its weight is divided. */
  localSpread: 0.25,
  // How fully another word stands in for the one that was asked.
  synonym: 0.8,
  kind: 0.6,
  compoundPart: 0.5,

  // The parts of the lexical score.
  bm25: 0.35,
  cover: 0.25,
  askedCover: 0.2,
  precision: 0.2,
  /** The lexical score's weight beside the encoder's cosine. */
  lexicalWithEncoder: 0.35,
  /** What prose gains by holding more of the question than is usual. */
  proseWords: 0.35,
  usualHeld: 0.6,
  /** The gist's weight beside the whole question, in what the encoder reads. */
  gist: 0.6,
  /** A source on the subject itself beats an equal one on the whole site. */
  ownSource: 0.05,
  /** Asked how long, a source with a length of time beats an equal one that only speaks of time. */
  holdsTheValue: 0.08,

  // The least that counts as found. Question matches question more closely than it matches prose.
  lexicalProse: 0.15,
  lexicalTitled: 0.2,
  lexicalPhrased: 0.4,
  encodedProse: 0.465,
  encodedTitled: 0.5,
  encodedPhrased: 0.7,
  /** The weight of the words that a source holds, beside its cosine. */
  heldWithEncoder: 0.5,
  thinSource: 0.25,
  noSharedWord: 0.05,
  /** The same, where all that the two share is the site's theme, or the question is about an unknown name. */
  misleadingLikeness: 0.15,
  vaguePrecision: 0.2,
  /** How fast shared words lose their worth as more of the question is in words that no source has. */
  unheardWords: 1.5,
  lacksThePoint: 0.35,
  /** Among many passages one comes close by chance. Past `crowd` of them, the bar rises with their logarithm. */
  crowd: 30,
  perCrowding: 0.09,
  mostCrowding: 0.25,
  /** With no encoder to say otherwise, a word that none of so many passages has raises the bar further. */
  unknownInCrowd: 2,
  /** What a source must hold of a question that nothing else ties it to, such as one that names another entity. */
  untiedCover: 0.5,
  /** How much more of a question another reading must find, to replace one that was only assumed. */
  betterCover: 0.3,

  // How close a source that is not found must come, for its question to be offered.
  nearMiss: 0.25,
  nearCosine: 0.33,

  // How close a source must be before it may say yes or no.
  sureCosine: 0.45,
  /** From this cosine on, a source may say yes or no without the question's verb. */
  sameVerb: 0.5,
  /** From this cosine on, it may do so though `unheardPoint` of the question is in words that no source has. */
  sameInOtherWords: 0.65,
  /** From this cosine on, the answer to an open question may say yes without the question's point. */
  sameAsOpenQuestion: 0.7,
  unheardPoint: 0.45,
  /** Prose may not, if the encoder finds another source closer by this much. */
  closerRival: 0.05,
  surePrecision: 0.35,
  sureCover: 0.4,
  /** A close source needs only this share of the words. */
  closeCover: 0.2,
  /** From this cosine on, a word is of the kind that a list holds. */
  sameKind: 0.5,
  /** From this cosine on, a draft's word may stand for a source's. */
  nearWord: 0.65,
  /** From this cosine on, one plain word may ride along with so many that align. */
  relatedWord: 0.25,
  alignedPerStray: 2,
};
