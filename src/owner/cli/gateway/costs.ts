import { existsSync } from 'node:fs';
import { Ledger } from '../../../server/gateway/ledger/ledger.ts';
import { LEDGER_FORMAT } from '../../../server/gateway/ledger/sql.ts';
import { costReport, describeCosts, type CostReport } from '../../../server/gateway/routes/cost-report.ts';
import { REPORT_DAYS, usageReportOf, type UsageReport } from '../../../server/gateway/routes/status.ts';
import { readStore } from '../../../server/node/sqlite.ts';
import { isAddress, remoteGateway } from './owner-client.ts';
import { readConfig } from './read-config.ts';
import { defaultLedger } from './serve-gateway.ts';

export interface CostOptions {
  ledger?: string;
  config?: string;
}

async function fetchUsageReport(gateway: string): Promise<UsageReport> {
  const response = await remoteGateway(gateway)('GET', 'ledger');
  const report = (await response.json().catch(() => undefined)) as UsageReport | undefined;
  if (report?.format !== LEDGER_FORMAT) throw new Error(`${response.url} is not a ledger of format ${LEDGER_FORMAT}.`);
  return report;
}

async function readUsageReport(folder: string, { ledger, config }: CostOptions): Promise<UsageReport> {
  if (isAddress(ledger)) return fetchUsageReport(ledger);
  const file = ledger ?? defaultLedger(folder);
  if (!existsSync(file)) throw new Error(`There is no ledger at ${file}. Name a log of events, or a --ledger.`);
  const usage = await readStore(file, (sql) => new Ledger(sql).usage(REPORT_DAYS));
  return usageReportOf(await readConfig(folder, { config }), usage);
}

/** The gateway's part of `scout report`. */
export async function loadCosts(folder: string, options: CostOptions): Promise<{ costs: CostReport; lines: string[] }> {
  const costs = costReport(await readUsageReport(folder, options));
  return { costs, lines: describeCosts(costs) };
}
