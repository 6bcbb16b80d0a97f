import type { DurableObjectState } from 'cloudflare:workers';
import type { Sql, Value } from './sql.ts';

export function durableSql(storage: DurableObjectState['storage']): Sql {
  return {
    all: <Row>(query: string, ...values: Value[]) => storage.sql.exec(query, ...values).toArray() as Row[],
    run: (query, ...values) => storage.sql.exec(query, ...values).rowsWritten,
    transaction: (work) => storage.transactionSync(work),
  };
}
