/** What a command is given: the values of its options, and lines on standard input. */
import { createInterface } from 'node:readline';
import { InvalidArgumentError } from 'commander';
import { z } from 'zod';

export function wholeNumber(least: number, most = Infinity): (text: string) => number {
  const range = most === Infinity ? `of ${least} or more` : `from ${least} to ${most}`;
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number ${range}.`);
  };
}

export const parsePort = wholeNumber(0, 65535);

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

interface Line {
  number: number;
  text: string;
}

export async function* readLines(input: NodeJS.ReadableStream): AsyncGenerator<Line> {
  let number = 0;
  for await (const line of createInterface({ input, crlfDelay: Infinity })) {
    number++;
    // `trim` also takes off a byte-order mark.
    if (line.trim()) yield { number, text: line.trim() };
  }
}

export function parseLine<Value>({ number, text }: Line, schema: z.ZodType<Value>): Value {
  try {
    return schema.parse(JSON.parse(text));
  } catch (error) {
    const cause =
      error instanceof z.ZodError
        ? error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`).join('; ')
        : 'it is not JSON';
    throw new Error(`Line ${number}: ${cause}`);
  }
}

/** Prints one JSON line for each line of standard input. A bad line gets an `error` line, and the rest still run. */
export async function answerLines<Value>(
  schema: z.ZodType<Value>,
  answer: (value: Value) => Promise<object>,
): Promise<void> {
  for await (const line of readLines(process.stdin)) {
    try {
      console.log(JSON.stringify(await answer(parseLine(line, schema))));
    } catch (error) {
      console.log(JSON.stringify({ line: line.number, error: (error as Error).message }));
      console.error((error as Error).message);
      process.exitCode = 1;
    }
  }
}
