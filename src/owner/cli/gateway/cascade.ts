import { existsSync } from 'node:fs';
import { CERTIFIED_AGREEMENT } from '../../../server/cascade/certificate.ts';
import type { TaskReport, VersionReport } from '../../../server/cascade/owner-routes.ts';
import type { Config } from '../../../server/gateway/config.ts';
import { Ledger } from '../../../server/gateway/ledger/ledger.ts';
import { memoryStore } from '../../../server/node/sqlite.ts';
import { simulate, type Day, type Plan } from '../../../server/research/simulated/days.ts';
import { asOwner, OwnerRefusal, type OwnerOptions, type Send } from './owner-client.ts';
import { percent } from './run-research.ts';
import { checkRunnable } from './serve-gateway.ts';

type OfTask = OwnerOptions & { task?: string };

const NO_ROWS = 'No rows are stored. Storing them is turned on with "store: true" under "cascade".';

function hasLedger(_: Config, file: string): void {
  if (!existsSync(file)) throw new Error(`There is no ledger at ${file}. Name the --package, or a --ledger.`);
}

async function tasksOf(send: Send, only?: string): Promise<TaskReport[]> {
  const tasks = (await (await send('GET', 'cascade/tasks')).json()) as TaskReport[];
  const chosen = tasks.filter(({ task }) => !only || task === only);
  if (only && chosen.length === 0)
    throw new Error(`"${only}" has no rows. These have: ${tasks.map(({ task }) => task).join(', ') || 'none'}.`);
  return chosen;
}

function describeVersion({ task, number, model, state, certificate, progress, audits }: VersionReport): string {
  const notes = [
    progress && `${progress.tried} of ${progress.of} rows tried`,
    certificate &&
      `at a threshold of ${certificate.threshold.toFixed(2)} it served ${certificate.served} of ${certificate.rows} rows ` +
        `and agreed on ${certificate.agreed}, so its agreement is at least ${percent(certificate.bound)}`,
    state === 'refused' && (certificate ? `${percent(CERTIFIED_AGREEMENT)} is needed` : 'no threshold is good enough'),
    audits.count > 0 && `${audits.disagreed} of ${audits.count} audits disagreed`,
  ];
  return [`${task} v${number}, ${model}: ${state}`, ...notes.filter(Boolean)].join('; ');
}

export function status(options: OwnerOptions): Promise<void> {
  return asOwner(options, hasLedger, async (send) => {
    const tasks = await tasksOf(send);
    const lines = tasks.flatMap(({ task, rows, heldOut, pinned, versions }) => [
      `${task}: ${rows} rows, ${heldOut} of them held out${pinned ? '; pinned' : ''}`,
      ...versions.map((version) => `  ${describeVersion(version)}`),
    ]);
    console.log(options.json ? JSON.stringify(tasks) : lines.join('\n') || NO_ROWS);
  });
}

export function register(model: string | undefined, options: OfTask): Promise<void> {
  const check = (config: Config, file: string): void => (hasLedger(config, file), checkRunnable(config));
  return asOwner(options, check, async (send) => {
    const tasks = (await tasksOf(send, options.task)).filter(({ pinned }) => options.task ?? !pinned);
    if (tasks.length === 0) throw new Error(NO_ROWS);
    for (const { task } of tasks) {
      let version: VersionReport | undefined;
      try {
        do {
          if (version) console.error(describeVersion(version));
          version = (await (await send('POST', 'cascade/versions', { task, model })).json()) as VersionReport;
        } while (version.progress);
        console.log(describeVersion(version));
      } catch (error) {
        // Too few rows for this task is not fatal, since another task may have enough.
        if (!(error instanceof OwnerRefusal && error.code === 'rows')) throw error;
        console.error(error.message);
      }
      if (version?.state !== 'certified') process.exitCode = 1;
    }
  });
}

export function exportRows(options: OfTask): Promise<void> {
  return asOwner(options, hasLedger, async (send) => {
    const tasks = await tasksOf(send, options.task);
    if (tasks.length === 0) console.error(NO_ROWS);
    for (const { task } of tasks)
      process.stdout.write(await (await send('GET', `cascade/rows?task=${encodeURIComponent(task)}`)).text());
  });
}

export function forget(options: OwnerOptions): Promise<void> {
  return asOwner(options, hasLedger, async (send) => {
    const rows = (await tasksOf(send)).reduce((sum, task) => sum + task.rows, 0);
    await send('DELETE', 'cascade/rows');
    console.log(`Deleted ${rows} rows, and every version.`);
  });
}

function describeDay({ day, studentShare, agreement, saved, live }: Day): string {
  const figures = [studentShare, agreement, saved].map((share) => (share === null ? '-' : percent(share)).padStart(11));
  return `${String(day).padStart(3)}${figures.join('')}  ${live.join(', ') || '-'}`;
}

export async function simulation({ days, requests, seed, json }: Plan & OwnerOptions): Promise<void> {
  const store = memoryStore();
  const daily = await simulate({ days, requests, seed }, new Ledger(store)).finally(() => store.close());
  const { studentShare, agreement, saved } = daily.at(-1) as Day;
  const heading = `Simulated: ${requests} calls a day on made-up models, with seed ${seed}.`;
  console.log(
    json
      ? JSON.stringify({ simulated: true, days, requests, seed, studentShare, agreement, saved, daily })
      : [heading, 'Day    Student  Agreement      Saved  Live', ...daily.map(describeDay)].join('\n'),
  );
}
