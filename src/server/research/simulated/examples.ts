/** A made-up search result, with what a faultless model would make of it. */
export interface ExamplePage {
  title: string;
  /** Its first sentence is its key fact. */
  text: string;
  type: string;
  /** The fact's type. Absent on an irrelevant page, and `none` on a relevant page that does not answer. */
  fact?: string;
  /** The simulated student's samples disagree on this page. */
  hard?: boolean;
}

export interface Example {
  question: string;
  queries: [string, string, string];
  pages: ExamplePage[];
}

/** What `--mock` can be asked. The pages were written for it, and are at no real address. */
export const EXAMPLES: Example[] = [
  {
    question: 'What is knowledge distillation?',
    queries: ['knowledge distillation definition', 'teacher student model training', 'why distil a neural network'],
    pages: [
      {
        title: 'A glossary of machine learning',
        text: 'Knowledge distillation is a way to train a small student model to imitate a large teacher model. The term is used for classifiers and for language models alike.',
        type: 'docs',
        fact: 'definition',
      },
      {
        title: 'Distilling whisky at home',
        text: 'A copper still separates the alcohol from the wash. Check the law where you live before you buy one.',
        type: 'blog',
      },
      {
        title: 'Learning from soft targets',
        text: 'The student learns from the probabilities that the teacher gives to each answer. They carry more information than a single correct label.',
        type: 'paper',
        fact: 'definition',
      },
      {
        title: 'My student model will not converge',
        text: 'I have tried three learning rates and the loss is still flat. Has anyone else seen this with a small model?',
        type: 'forum',
        fact: 'none',
        hard: true,
      },
      {
        title: 'Why we distilled our classifier',
        text: 'A distilled model is cheaper and faster to run than its teacher. It usually gives up a little of the accuracy.',
        type: 'blog',
        fact: 'definition',
      },
      {
        title: 'Schools face a shortage of teachers',
        text: 'Many districts began the year with posts that were still open. Class sizes have grown as a result.',
        type: 'news',
      },
    ],
  },
  {
    question: 'Why is the sky blue?',
    queries: ['why the sky is blue', 'Rayleigh scattering of sunlight', 'colour of the sky explained'],
    pages: [
      {
        title: 'Light in the atmosphere',
        text: 'The molecules of the air scatter blue light more strongly than red light. The effect is known as Rayleigh scattering.',
        type: 'docs',
        fact: 'definition',
      },
      {
        title: 'Ten shades of blue for a bedroom',
        text: 'Pale colours make a small room seem larger. Try a sample on the wall before you choose.',
        type: 'blog',
        hard: true,
      },
      {
        title: 'Notes on daylight',
        text: 'The scattered blue light reaches the eye from every part of the sky. At sunset the light crosses more air, and the red remains.',
        type: 'paper',
        fact: 'definition',
      },
    ],
  },
  {
    question: 'When was the first Tour de France?',
    queries: ['first Tour de France year', 'Tour de France history', 'first Tour de France winner'],
    pages: [
      {
        title: 'A short history of the Tour',
        text: 'The first Tour de France was held in 1903. A sports newspaper started the race to sell more copies.',
        type: 'other',
        fact: 'date',
      },
      {
        title: 'The best tours of France by train',
        text: 'A rail pass is the simplest way to see the country. Book the fast trains well ahead of your trip.',
        type: 'blog',
      },
      {
        title: 'Cycling’s early champions',
        text: 'Maurice Garin won the first Tour de France in July 1903. The race had six stages, and some of them ran through the night.',
        type: 'news',
        fact: 'date',
        hard: true,
      },
    ],
  },
];
