/** An invented site, of the length that a model reads for a real question, and what a model that can read says of it. */
export default {
  site: { name: 'Marlow Lido', language: 'en' },
  sections: [
    {
      title: 'Tickets › Passes',
      text: 'A day ticket costs £7 for adults and £4 for children. A season pass costs £95, and is valid from 1 May to 30 September. Passes are personal, and may not be lent to a friend or relative. If you lose yours, reception will print another for £6. We take cards and cash at the gate.',
    },
    {
      title: 'The pools › Lanes and lessons',
      text: 'The main pool is 50 metres long, and is heated to 24 degrees. Four lanes are kept for lane swimming until 10am. Lessons for children are held in the small pool on Saturday mornings, and must be booked by the Thursday before. Floats and kickboards can be borrowed from the lifeguards. Fins and snorkels may only be used during club sessions, and never in public hours.',
    },
    {
      title: 'Your visit › Lockers and the cafe',
      text: 'There are 120 lockers beside the changing rooms, which take a £1 coin that is returned. Lockers are emptied every evening, and anything left in them is kept for 14 days. The cafe serves soup, sandwiches and ice cream until half an hour before closing. You are welcome to bring a picnic onto the lawn, but please leave glass bottles at home.',
    },
    {
      title: 'Events › Evening swims',
      text: 'On the first Friday of each summer month we stay open until 11pm, with music on the terrace. Evening swims are for adults, and tickets go on sale two weeks ahead. The terrace can be hired for private parties of up to 60 guests.',
    },
  ],
  /** A reply passes if it matches `right`, and does not match `wrong`. */
  questions: [
    {
      tests: 'a no',
      question: 'can i wear fins on a normal afternoon',
      right: /\b(no|not|cannot|never|only)\b|n['’]t/i,
      wrong: /^\W*yes|\b(can|may) (wear|use) (fins|them) on\b|mention|specif/i,
    },
    {
      tests: 'silence',
      question: 'do you rent towels',
      right: /(not|n['’]t) .*(mention|say|state|specif|cover|provide|includ|contain|address)|no (information|mention)/i,
      wrong: /^\W*yes/i,
    },
    { tests: 'a fact', question: 'what do i pay for a new one if my card goes missing', right: /£6\b/, wrong: /£[^6]/ },
  ],
};
