import { existsSync } from 'node:fs';
import { PROTOCOL } from '../engine/hosted/protocol.ts';
import { OWNER_KEY } from '../gateway/app.ts';
import { Ledger } from '../gateway/ledger/ledger.ts';
import { LEDGER_FORMAT } from '../gateway/ledger/sql.ts';
import { readConfig } from '../gateway/node/read-config.ts';
import { readStore } from '../gateway/node/sqlite.ts';
import { costReport, describeCosts, type CostReport } from '../gateway/report.ts';
import { REPORT_DAYS, statementOf, type Statement } from '../gateway/status.ts';
import { defaultLedger } from './gateway.ts';

export interface CostOptions {
  ledger?: string;
  config?: string;
}

async function fetchStatement(gateway: string): Promise<Statement> {
  const key = process.env[OWNER_KEY];
  if (!key) throw new Error(`Set ${OWNER_KEY} to the key that the gateway has under that name.`);
  const response = await fetch(`${gateway.replace(/\/+$/, '')}/${PROTOCOL}/ledger`, {
    headers: { Authorization: `Bearer ${key}` },
  }).catch((cause: unknown) => {
    throw new Error(`The gateway at ${gateway} cannot be reached.`, { cause });
  });
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}. Has it the same ${OWNER_KEY}?`);
  const statement = (await response.json().catch(() => undefined)) as Statement | undefined;
  if (statement?.format !== LEDGER_FORMAT)
    throw new Error(`${response.url} is not a ledger of format ${LEDGER_FORMAT}.`);
  return statement;
}

async function readStatement(folder: string, { ledger, config }: CostOptions): Promise<Statement> {
  if (ledger && /^https?:\/\//.test(ledger)) return fetchStatement(ledger);
  const file = ledger ?? defaultLedger(folder);
  if (!existsSync(file)) throw new Error(`There is no ledger at ${file}. Name a log of events, or a --ledger.`);
  const usage = await readStore(file, (sql) => new Ledger(sql).usage(REPORT_DAYS));
  return statementOf(await readConfig(folder, { config }), usage);
}

/** The gateway's part of `scout report`. */
export async function loadCosts(folder: string, options: CostOptions): Promise<{ costs: CostReport; lines: string[] }> {
  const costs = costReport(await readStatement(folder, options));
  return { costs, lines: describeCosts(costs) };
}
