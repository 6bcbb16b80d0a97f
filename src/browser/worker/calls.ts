/** Calls between the page and the worker. An argument may be a function, which can be called until the call ends. */

type Method = (...args: unknown[]) => unknown;

/** An object in another thread. */
export type Remote<T> = {
  [Name in keyof T]: T[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never;
};

export interface Port {
  postMessage(message: unknown): void;
  addEventListener(type: 'message', listener: (event: MessageEvent) => void): void;
}

/** A method's name, or a function that the receiver passed: the id of that call, and the argument's position. */
type Target = string | [id: number, at: number];

interface Call {
  id: number;
  target: Target;
  args: unknown[];
  /** The positions of the arguments that are functions, and so were left behind. */
  functions: number[];
}

interface Outcome {
  id: number;
  value?: unknown;
  /** Sent as fields, since cloning an error loses its name. */
  error?: Pick<Error, 'name' | 'message' | 'stack'>;
}

/** Lets the other end of the port call the methods of `local`, and returns the object that the other end has given. */
export function connect<T>(port: Port, local: object = {}): Remote<T> {
  const pending = new Map<number, { args: unknown[]; settle: (outcome: Outcome) => void }>();
  let lastId = 0;

  const callerOf =
    (target: Target): Method =>
    (...args) =>
      new Promise((resolve, reject) => {
        const id = ++lastId;
        const functions = args.flatMap((arg, at) => (typeof arg === 'function' ? at : []));
        const data = args.map((arg, at) => (functions.includes(at) ? undefined : arg));
        port.postMessage({ id, target, args: data, functions } satisfies Call);
        const settle = ({ value, error }: Outcome): void => {
          pending.delete(id);
          if (error) reject(Object.assign(new Error(), error));
          else resolve(value);
        };
        pending.set(id, { args, settle });
      });

  async function answer({ id, target, args, functions }: Call): Promise<void> {
    for (const at of functions) args[at] = callerOf([id, at]);
    try {
      const value = await (typeof target === 'string'
        ? (local[target as keyof object] as Method)(...args)
        : (pending.get(target[0])?.args[target[1]] as Method | undefined)?.(...args));
      port.postMessage({ id, value } satisfies Outcome);
    } catch (thrown) {
      const { name, message, stack } = thrown instanceof Error ? thrown : new Error(String(thrown));
      port.postMessage({ id, error: { name, message, stack } } satisfies Outcome);
    }
  }

  port.addEventListener('message', ({ data }: MessageEvent<Call | Outcome | undefined>) => {
    // A library in the worker may post messages of its own.
    if (!data?.id) return;
    if ('target' in data) void answer(data);
    else pending.get(data.id)?.settle(data);
  });
  return new Proxy({} as Remote<T>, { get: (_, name: string) => callerOf(name) });
}
