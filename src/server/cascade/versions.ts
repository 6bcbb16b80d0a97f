import type { Ledger } from '../gateway/ledger/ledger.ts';
import type { Fund } from '../gateway/ledger/usage.ts';
import { hasRegressed, NO_AUDITS, withAudit, type Audits, type Certificate, type Outcome } from './certificate.ts';
import type { StudentName } from './chat-model.ts';

/** A version's evaluation in progress: the numbers of its held-out rows, and the outcomes so far. */
export interface Trial {
  choosing: number[];
  measuring: number[];
  outcomes: Outcome[];
}

/** One student, for one task. The newest that is `certified` is live. A `fallback` is here only for its audits. */
export interface Version extends StudentName {
  task: string;
  number: number;
  state: 'on-trial' | 'refused' | 'certified' | 'fallback' | 'rolled-back';
  /** The number of the task's newest row when the version was registered. */
  rows: number;
  trial?: Trial;
  certificate?: Certificate;
  audits: Audits;
}

export const isSameStudent = (a: StudentName, b: StudentName): boolean => a.server === b.server && a.model === b.model;

export class Versions {
  constructor(private readonly ledger: Ledger) {}

  /** The newest first. */
  of(task: string): Version[] {
    const rows = this.ledger.read<{ json: string }>(
      'SELECT json FROM versions WHERE task = ? ORDER BY number DESC',
      task,
    );
    return rows.map(({ json }) => JSON.parse(json) as Version);
  }

  next(task: string, { server, model }: StudentName, state: Version['state']): Version {
    return { task, number: (this.of(task)[0]?.number ?? 0) + 1, server, model, state, rows: 0, audits: NO_AUDITS };
  }

  save(version: Version, fund: Fund = 'public'): Version {
    const values = [version.task, version.number, JSON.stringify(version)];
    this.ledger.write(fund, (sql) => sql.run('INSERT OR REPLACE INTO versions VALUES (?, ?, ?)', ...values));
    return version;
  }

  /** Records an audit of a served answer. A student that has regressed loses its earlier certificates too. */
  audit(task: string, student: StudentName, agrees: boolean, fund: Fund): void {
    const own = this.of(task).filter((version) => isSameStudent(version, student));
    const serving = own.filter(({ state }) => state === 'certified' || state === 'fallback');
    // Ignore the audit of an answer that was in flight when its student was rolled back.
    if (serving.length === 0 && own.some(({ state }) => state === 'rolled-back')) return;
    const [audited = this.next(task, student, 'fallback'), ...earlier] = serving;
    const audits = withAudit(audited.audits, agrees);
    if (!hasRegressed(audits)) return void this.save({ ...audited, audits }, fund);
    for (const version of [{ ...audited, audits }, ...earlier]) this.save({ ...version, state: 'rolled-back' }, fund);
  }

  forget(): void {
    this.ledger.write('public', (sql) => sql.run('DELETE FROM versions'));
  }
}
