/** The parts of Cloudflare's runtime that the gateway uses. Cloudflare's own types conflict with the DOM's. */
declare module 'cloudflare:workers' {
  export interface DurableObjectState {
    storage: {
      sql: { exec(query: string, ...values: unknown[]): { toArray(): unknown[]; rowsWritten: number } };
      transactionSync<Result>(work: () => Result): Result;
    };
  }
  export class DurableObject {
    constructor(state: DurableObjectState, env: unknown);
    protected ctx: DurableObjectState;
  }
}

/** `scout worker` writes it beside the built Worker. */
declare module 'scout:site' {
  const site: import('../src/server/gateway/answer/packages.ts').Site;
  export default site;
}
