/** Reads a gateway's costs and inbox, from its address or from its ledger's file. */
import { existsSync } from 'node:fs';
import type { PackageFile } from '../../../core/knowledge/data-file.ts';
import { Ledger } from '../../../server/gateway/ledger/ledger.ts';
import { LEDGER_FORMAT } from '../../../server/gateway/ledger/sql.ts';
import { costReport, describeCosts, type CostReport } from '../../../server/gateway/routes/cost-report.ts';
import { REPORT_DAYS, usageReportOf, type UsageReport } from '../../../server/gateway/routes/status.ts';
import { Inbox } from '../../../server/inbox/inbox.ts';
import { readStore } from '../../../server/node/sqlite.ts';
import { isAddress, remoteGateway } from './owner-client.ts';
import { readConfig } from './read-config.ts';
import { defaultLedger } from './serve-gateway.ts';

export interface LedgerOptions {
  ledger?: string;
  config?: string;
}

interface LedgerContents {
  costs: CostReport;
  /** The costs, in words. */
  lines: string[];
  /** As a log of JSON Lines. */
  inbox: PackageFile;
}

async function fromGateway(address: string): Promise<[UsageReport, inbox: string]> {
  const send = remoteGateway(address);
  const response = await send('GET', 'ledger');
  const report = (await response.json().catch(() => undefined)) as UsageReport | undefined;
  if (report?.format !== LEDGER_FORMAT)
    throw new Error(`${response.url} is not a ledger of format ${LEDGER_FORMAT}. Run the gateway from this version.`);
  return [report, await (await send('GET', 'inbox')).text()];
}

async function fromFile(file: string, folder: string, options: LedgerOptions): Promise<[UsageReport, inbox: string]> {
  if (!existsSync(file)) throw new Error(`There is no ledger at ${file}. Name a log of events, or a --ledger.`);
  const config = await readConfig(folder, { config: options.config });
  return readStore(file, (sql) => {
    const ledger = new Ledger(sql);
    return [usageReportOf(config, ledger.usage(REPORT_DAYS)), new Inbox(ledger).log];
  });
}

/** With no `ledger`, it reads that of `scout serve`. */
export async function readLedger(folder: string, options: LedgerOptions): Promise<LedgerContents> {
  const { ledger: path = defaultLedger(folder) } = options;
  const [usage, text] = await (isAddress(path) ? fromGateway(path) : fromFile(path, folder, options));
  const costs = costReport(usage);
  return { costs, lines: describeCosts(costs), inbox: { path, text } };
}

export function hasLedger(folder: string, { ledger }: LedgerOptions): boolean {
  return ledger !== undefined || existsSync(defaultLedger(folder));
}
