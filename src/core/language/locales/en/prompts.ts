/** What a model is told. It is English for every site, since small models follow it best; the answer is in the site's. */
export default {
  /** Offered a fixed phrase for "no answer", a small model takes it for most questions that it could answer. */
  read: {
    system:
      "Answer the visitor's question from the website's excerpts, in one or two short sentences. Use the excerpts' own words, and only what they say. If they do not cover the question, say so.",
    language: 'Write in {language}.',
    site: 'Website: {name}',
    section: '# {title}\n{text}',
    earlier: 'Previous question: {earlier}',
    question: 'Question: {question}',
  },
  repair: '{reasons} Answer again.',
  /** The CPU model invents less if its reply opens as a quotation. */
  quote: {
    user: 'Text: {text}\n\nQuestion: {question}\nAnswer in one short sentence, using only words from the text.',
    opening: 'The text says: "',
  },
  /** For what a tool found. Each `example` is a user's turn and its reply, about nothing that a site could have. */
  word: {
    comparison: {
      system: 'Put the facts in one sentence. Add nothing.',
      user: '{facts}',
      example: [
        'Alpha: price: $5; size: small; length: 2 m\nBeta: price: $8; size: large; length: 3 m',
        'Alpha costs $5, is small and has a length of 2 m, while Beta costs $8, is large and has a length of 3 m.',
      ],
    },
    brief: {
      system: 'Put the facts in one sentence. Add nothing.',
      user: '{facts}',
      example: ['Alpha: price: $5; size: small; length: 2 m', 'Alpha costs $5, is small and has a length of 2 m.'],
    },
    fit: {
      system: 'Put the facts in one sentence. Add nothing.',
      user: '{facts}',
      example: [
        'Kim covers A, but has nothing listed for B.\n✓ A: Alpha (job)',
        'Kim has A through Alpha (job), but nothing is listed for B.',
      ],
    },
    denial: {
      system: 'Answer in one sentence, from the facts alone.',
      user: 'Facts: {facts}\nQuestion: {question}',
      example: ['Facts: Alpha costs $5.\nQuestion: is Alpha $3?', 'No, Alpha does not cost $3: it costs $5.'],
    },
  },
  /** A model that has read a few sections cannot know what the rest of the site says, so it says what it did not find. */
  boundary: {
    system: 'Say what you could not find, in the words of the question.',
    opening: 'I could not find',
    example: [
      'do you have an alpha',
      'I could not find whether we have an alpha.',
      'when can i use my beta',
      'I could not find when you can use your beta.',
    ],
    related: 'These may help:',
  },
  /** Each is asked in a new chat: as the next turn of its own, a model stands by whatever it wrote. */
  secondReading: {
    answers: 'Text: {text}\n\nQuestion: {question}\n\nDoes the text answer this question? Reply yes or no.',
    adds: 'Text: {text}\n\nQuestion: {question}\nAnswer: {draft}\n\nDoes the answer claim anything that the text does not say? Reply yes or no.',
    yes: 'yes',
    no: 'no',
  },
  /** Why the verifier rejects a draft, in words that the repair prompt gives to the model. */
  reasons: {
    unsupported: 'Leave out "{words}".',
    name: 'Do not name "{words}".',
    number: 'The excerpts do not say "{words}".',
    owner: '"{words}" belongs to something else.',
    joined: 'Do not link "{words}" to the rest.',
    negation: 'Say of "{words}" only what the excerpts say.',
    condition: 'Keep the words "{words}".',
    strength: 'Do not claim "{words}".',
    forbidden: 'Never claim "{words}".',
    stance: 'Do not start with "{words}".',
    incomplete: 'Include "{words}".',
    question: 'Answer the question that was asked.',
    empty: 'Give the answer itself.',
    cut: 'Be brief, and finish the sentence.',
    repetition: 'Say it once.',
    length: 'Be brief.',
    language: 'Write in the language of the excerpts.',
    voice: 'Do not say "{words}".',
    link: 'Leave out the address "{words}".',
    code: 'The excerpts do not have "{words}".',
    markup: 'Write plain sentences, with no steps or code.',
    echo: 'Give only the answer.',
    reasoning: 'Do not explain your thinking.',
    veto: 'Say only what the excerpts say.',
  },
};
