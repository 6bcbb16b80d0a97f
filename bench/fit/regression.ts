import { weigh, type Signals } from '../../src/core/engine/find/weights.ts';

/** Options of which one or more are right. A yes-or-no example is two options, one of them with no signals. */
export interface Choice {
  options: { signals: Partial<Signals>; isRight: boolean }[];
  weight: number;
}

const STEPS = 1500;
const LEARNING_RATE = 0.1;
/** L2 regularisation, without which the weights would grow without bound on separable data. */
const L2_PENALTY = 1e-4;

/** Softmax regression by Adam: finds the weights that give each choice's right options the highest probability. */
export function fitSoftmax(choices: Choice[], names: string[]): Signals {
  const usable = choices.filter(({ options }) => options.some(({ isRight }) => isRight));
  const total = usable.reduce((sum, { weight }) => sum + weight, 0);
  if (total === 0) throw new Error(`No case can fit ${names.join(', ')}.`);
  const rows = usable.map(({ options }) => options.map(({ signals }) => names.map((name) => signals[name] ?? 0)));
  const state = names.map(() => ({ weight: 0, mean: 0, square: 0 }));
  for (let step = 1; step <= STEPS; step++) {
    const gradient = state.map(({ weight }) => L2_PENALTY * weight);
    usable.forEach(({ options, weight }, at) => {
      const own = rows[at] ?? [];
      const odds = own.map((row) => Math.exp(row.reduce((sum, value, i) => sum + value * (state[i]?.weight ?? 0), 0)));
      const all = odds.reduce((sum, each) => sum + each, 0);
      const right = odds.reduce((sum, each, i) => sum + (options[i]?.isRight ? each : 0), 0);
      own.forEach((row, i) => {
        const logitGradient = ((odds[i] ?? 0) * (1 / all - (options[i]?.isRight ? 1 / right : 0)) * weight) / total;
        row.forEach((value, j) => (gradient[j] = (gradient[j] ?? 0) + logitGradient * value));
      });
    });
    state.forEach((each, i) => {
      const slope = gradient[i] ?? 0;
      each.mean = 0.9 * each.mean + 0.1 * slope;
      each.square = 0.999 * each.square + 0.001 * slope ** 2;
      each.weight -=
        (LEARNING_RATE * each.mean) / (1 - 0.9 ** step) / (Math.sqrt(each.square / (1 - 0.999 ** step)) + 1e-8);
    });
  }
  return Object.fromEntries(names.map((name, i) => [name, Number(state[i]?.weight.toFixed(2))]));
}

export interface Example {
  signals: Signals;
  label: boolean;
  weight: number;
}

export function fitLogistic(examples: Example[], names: string[]): Signals {
  const choices = examples.map(({ signals, label, weight }) => ({
    options: [
      { signals: { ...signals, bias: 1 }, isRight: label },
      { signals: {}, isRight: !label },
    ],
    weight,
  }));
  return fitSoftmax(choices, ['bias', ...names]);
}

/** Shifts the bias so that `share` of the examples score below zero, which is the decision threshold. */
export function withThreshold(weights: Signals, examples: Pick<Example, 'signals'>[], share: number): Signals {
  const sums = examples.map(({ signals }) => weigh(weights, signals)).sort((a, b) => a - b);
  const rank = share * sums.length;
  const [below = 0, above = below] = sums.slice(Math.min(sums.length - 1, Math.floor(rank)));
  // Interpolated, since with a hundred examples two neighbours can lie far apart.
  const cut = below + (above - below) * (rank % 1);
  return { ...weights, bias: Number(((weights.bias ?? 0) - cut).toFixed(2)) };
}
