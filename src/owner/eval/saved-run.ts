import { z } from 'zod';
import { unmet } from '../../core/cases/expectations.ts';
import type { Figures } from './figures.ts';
import type { Row } from './owner-cases.ts';

const RUN_FORMAT = 1;
const EMBEDDED = /<script type="application\/json" id="scout-run">([^<]*)<\/script>/;

const runSchema = z.object({
  format: z.literal(RUN_FORMAT),
  at: z.string(),
  models: z.object({ encoder: z.string(), reranker: z.string(), generator: z.string() }).partial().optional(),
  figures: z.record(z.string(), z.object({ value: z.number(), cases: z.number() })),
  cases: z.array(
    z.object({
      key: z.string(),
      question: z.string(),
      passed: z.boolean(),
      /** What the case expects, as JSON, or empty. Older reports lack it. */
      expects: z.string().optional(),
      text: z.string(),
      kind: z.string().optional(),
      attempts: z.number().optional(),
      sources: z.array(z.string()),
    }),
  ),
});

/** The data embedded in an HTML report, which the next report and `scout think` read back. */
export type SavedRun = z.output<typeof runSchema>;

/** Why a case failed. Empty if it passed. */
export function faultsOf(row: Row): string[] {
  const { labels, result } = row;
  if (result.ok === undefined) return unmet(row);
  return labels.ok === undefined || labels.ok === result.ok
    ? []
    : [`the draft is ${result.ok ? 'accepted' : 'rejected'}`];
}

export function saveRun(rows: Row[], figures: Figures, models?: SavedRun['models']): SavedRun {
  const cases = rows.map((row) => {
    const { text = '', kind, attempts, sources = [] } = row.result;
    const expects = JSON.stringify(row.labels.expect ?? row.labels.ok) ?? '';
    const passed = faultsOf(row).length === 0;
    return { key: row.key, question: row.question, passed, expects, text, kind, attempts, sources };
  });
  return { format: RUN_FORMAT, at: new Date().toISOString(), models, figures, cases };
}

export function embedRun(run: SavedRun): string {
  return `<script type="application/json" id="scout-run">${JSON.stringify(run).replaceAll('<', '\\u003c')}</script>`;
}

export function extractRun(html: string, name: string): SavedRun {
  let json: unknown;
  try {
    json = JSON.parse(EMBEDDED.exec(html)?.[1] ?? '');
  } catch {
    throw new Error(`${name} is not a report that "scout eval" wrote.`);
  }
  const { data } = runSchema.safeParse(json);
  if (!data) throw new Error(`${name} is a report of another version of Scout, which this one cannot read.`);
  return data;
}
