import { Hono } from 'hono';
import { z } from 'zod';
import { hasKey, limitBody, OWNER_KEY, readBody, type Env } from '../gateway/guard/http.ts';
import { Refusal } from '../gateway/refusal.ts';
import { CallLimit, CallBudget } from './call-budget.ts';
import type { CascadeServices } from './model-pool.ts';
import { CLIENT_PREFIX, clientTask, type Task } from './task.ts';
import { advanceTrial } from './trial.ts';
import type { Version } from './versions.ts';

export type VersionReport = Omit<Version, 'trial'> & { progress?: { tried: number; of: number } };

export interface TaskReport {
  task: string;
  rows: number;
  heldOut: number;
  pinned: boolean;
  versions: VersionReport[];
}

const registration = z.strictObject({ task: z.string().max(100), model: z.string().min(1).max(200).optional() });

function reportOn({ trial, ...version }: Version): VersionReport {
  const progress = trial && { tried: trial.outcomes.length, of: trial.choosing.length + trial.measuring.length };
  return { ...version, progress };
}

/** The routes that `scout cascade` calls. `tasks` are the built-in tasks, as opposed to those of API clients. */
export function ownerRoutes({ config, secrets, cascade, modelPool, log }: CascadeServices, tasks: Task[]): Hono<Env> {
  const { trainingRows, versions } = cascade;
  const app = new Hono<Env>().use((c, next) => {
    if (!hasKey(c, secrets[OWNER_KEY])) throw new Refusal('not-found');
    return next();
  });

  app.get('/tasks', (c) =>
    c.json(
      trainingRows.counts().map((count): TaskReport => ({
        ...count,
        pinned: cascade.isPinned(count.task),
        versions: versions.of(count.task).map(reportOn),
      })),
    ),
  );

  app.get('/rows', (c) => {
    const task = c.req.query('task') ?? '';
    const rows = (cascade.isPinned(task) ? [] : trainingRows.training(task)).reverse();
    const lines = rows.map(({ messages, answer, provenance }) =>
      JSON.stringify({ messages: [...messages, { role: 'assistant', content: answer }], task, provenance }),
    );
    return c.body(lines.map((line) => `${line}\n`).join(''), 200, { 'Content-Type': 'application/jsonl' });
  });

  // Certificates were measured with these rows as few-shot examples, so they are deleted too.
  app.delete('/rows', (c) => {
    trainingRows.forget();
    versions.forget();
    return c.body(null, 204);
  });

  app.post('/versions', limitBody(config.limits), async (c) => {
    const { task: name, model } = await readBody(c, registration);
    const task = name.startsWith(CLIENT_PREFIX)
      ? clientTask(name.slice(CLIENT_PREFIX.length))
      : tasks.find((each) => each.name === name);
    if (!task) throw new Refusal('bad-request', { detail: `There is no task "${name}".` });
    const billing = {
      fund: 'public' as const,
      budget: new CallBudget(new CallLimit(config.limits.callsPerRun)),
      faults: [],
    };
    const student = modelPool.modelsFor(billing).student(model);
    if (!student) throw new Refusal('bad-request', { detail: 'The configuration has no "student" under "cascade".' });
    const version = await advanceTrial(cascade, task, student, {
      budget: billing.budget,
      signal: c.req.raw.signal,
    }).finally(() => log({ trial: name, calls: billing.budget.calls, faults: billing.faults }));
    return c.json(reportOn(version));
  });

  return app;
}
