import type { DurableObjectState } from 'cloudflare:workers';
import type { Books } from './ledger.ts';
import type { Sql, Value } from './sql.ts';

export interface LedgerStub {
  invoke(method: keyof Books, values: unknown[]): unknown;
}

export function durableSql(storage: DurableObjectState['storage']): Sql {
  return {
    all: <Row>(query: string, ...values: Value[]) => storage.sql.exec(query, ...values).toArray() as Row[],
    run: (query, ...values) => storage.sql.exec(query, ...values).rowsWritten,
    transaction: (work) => storage.transactionSync(work),
  };
}

/** The ledger in a Durable Object, as if it were here. */
export function remoteBooks(stub: LedgerStub): Books {
  const method =
    (_: unknown, name: keyof Books) =>
    (...values: unknown[]) =>
      stub.invoke(name, values);
  return new Proxy<Books>({} as Books, { get: method });
}
