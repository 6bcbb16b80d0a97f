import { FakeProvider, json, says, type Seen, type Step } from './provider.ts';

export const WEB_QUESTION = 'How tall is the Eiffel Tower?';
export const FACTS = [
  'The Eiffel Tower is 330 metres tall.',
  'The top floor of the tower is 276 metres above the ground.',
] as const;
export const WRITTEN = 'The Eiffel Tower is 330 metres tall [1]. The top floor is 276 metres above the ground [2].';

/** A fake that replies to each request with what `reply` makes of it. */
export function answering(reply: (seen: Seen, count: number) => Step): FakeProvider {
  const fake: FakeProvider = new FakeProvider([
    (response) => {
      const step = reply(fake.seen.at(-1) as Seen, fake.seen.length);
      (typeof step === 'string' ? says(step) : step)(response);
    },
  ]);
  return fake;
}

/** The first two pages have the facts. */
export function page(at: number): { title: string; url: string; content: string } {
  const first = FACTS[at] ?? `The tower has had ${at + 5} coats of paint.`;
  return { title: `Page ${at}`, url: `https://site${at}.test/tower`, content: `${first} It is in the city of Paris.` };
}

/** Finds five new pages for each of a run's queries, in the form that Tavily and SearXNG share. */
export function fakeSearch(): FakeProvider {
  return answering((_, count) => json(200, { results: [0, 1, 2, 3, 4].map((at) => page(((count - 1) % 3) * 4 + at)) }));
}

export function agentOf({ body }: Seen): string {
  const rules = body.messages[0]?.content ?? '';
  return /queries/.test(rules)
    ? 'planner'
    : /source_type/.test(rules)
      ? 'triage'
      : /key_fact/.test(rules)
        ? 'reader'
        : 'writer';
}

export type AgentOverrides = Record<string, ((asked: string) => Step | undefined) | undefined>;

const FAULTLESS: AgentOverrides = {
  planner: () => JSON.stringify({ queries: ['Eiffel Tower height', 'Eiffel Tower metres', 'Eiffel Tower floors'] }),
  triage: () => JSON.stringify({ reason: 'It is about the tower.', relevant: true, source_type: 'docs' }),
  reader(asked) {
    const fact = FACTS.find((each) => asked.includes(each));
    return JSON.stringify({ key_fact: fact ?? '', answers_question: !!fact, fact_type: fact ? 'number' : 'none' });
  },
  writer: () => WRITTEN,
};

/** A model that answers every agent's prompt correctly, except where an override returns a reply. */
export function fakeAgents(overrides: AgentOverrides = {}): FakeProvider {
  return answering((seen) => {
    const agent = agentOf(seen);
    const asked = seen.body.messages.at(-1)?.content ?? '';
    return overrides[agent]?.(asked) ?? FAULTLESS[agent]?.(asked) ?? '';
  });
}
