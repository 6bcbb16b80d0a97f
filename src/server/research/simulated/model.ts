import type { Student, ChatRequest } from '../../cascade/chat-model.ts';

/** A call's price in micro-dollars. The student's is a twentieth of the teacher's. */
const PRICES = { teacher: 2000, student: 100 };

/** A model whose replies code makes up. Its calls reach no ledger, since they cost nothing. */
export function simulated(role: keyof typeof PRICES, reply: (request: ChatRequest) => string): Student {
  const model = `simulated-${role}`;
  return {
    model,
    server: 'simulated',
    price: () => PRICES[role],
    complete(request, budget) {
      if (!budget.mayCall()) throw new Error('A simulated model was called beyond the limit.');
      budget.charge(PRICES[role]);
      return Promise.resolve({ text: reply(request), model, tokens: { input: 0, output: 0 }, cut: false });
    },
  };
}
