/**
 * The outgoing calls that one request may still make. Essential calls are reserved first, so samples and retries get
 * only what remains.
 */
export class CallLimit {
  constructor(public remaining: number) {}

  take(calls: number): boolean {
    if (calls > this.remaining) return false;
    this.remaining -= calls;
    return true;
  }

  giveBack(calls: number): void {
    this.remaining += calls;
  }
}

/** Counts the calls and cost of a request, or of one step in it. `reserved` calls were already taken from the limit. */
export class CallBudget {
  calls = 0;
  micros = 0;

  constructor(
    private readonly limit: CallLimit,
    private reserved = 0,
    private readonly parent?: CallBudget,
  ) {}

  /** A child budget with `calls` calls reserved, or `undefined` if the limit has too few left. */
  branch(calls: number): CallBudget | undefined {
    return this.limit.take(calls) ? new CallBudget(this.limit, calls, this) : undefined;
  }

  mayCall(): boolean {
    if (this.reserved === 0) return this.limit.take(1);
    this.reserved--;
    return true;
  }

  /** Records one call and its cost, here and in every parent budget. */
  charge(micros: number): void {
    this.calls++;
    this.micros += micros;
    this.parent?.charge(micros);
  }

  close(): void {
    this.limit.giveBack(this.reserved);
    this.reserved = 0;
  }
}
