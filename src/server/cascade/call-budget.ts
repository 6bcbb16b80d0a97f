/**
 * The outside calls that one request may still make. Those that it cannot do without are taken first, so samples and
 * retries only ever have what is left over.
 */
export class CallLimit {
  constructor(public spare: number) {}

  take(calls: number): boolean {
    if (calls > this.spare) return false;
    this.spare -= calls;
    return true;
  }

  giveBack(calls: number): void {
    this.spare += calls;
  }
}

/** What one piece of work has called and cost. It starts with calls that were already taken from the limit. */
export class CallBudget {
  calls = 0;
  micros = 0;

  constructor(
    private readonly limit: CallLimit,
    private taken = 0,
    private readonly parent?: CallBudget,
  ) {}

  /** A part of this work with calls of its own, if so many are spare. */
  branch(calls: number): CallBudget | undefined {
    return this.limit.take(calls) ? new CallBudget(this.limit, calls, this) : undefined;
  }

  mayCall(): boolean {
    if (this.taken === 0) return this.limit.take(1);
    this.taken--;
    return true;
  }

  /** Books one call. */
  charge(micros: number): void {
    this.calls++;
    this.micros += micros;
    this.parent?.charge(micros);
  }

  close(): void {
    this.limit.giveBack(this.taken);
    this.taken = 0;
  }
}
