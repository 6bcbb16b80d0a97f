import { DataFile } from '../../../core/knowledge/data-file.ts';
import { contentSchema } from '../../../core/knowledge/schema.ts';
import { roleOf } from '../document/data.ts';
import type { LeaveOut } from '../document/omissions.ts';
import type { Reading, SourceFile } from '../document/reading.ts';
import { decode } from '../document/text.ts';
import { readResume } from './resume.ts';

export async function readData({ path, bytes }: SourceFile, leaveOut: LeaveOut): Promise<Reading> {
  const file = new DataFile({ path, text: decode({ path, bytes }) });
  const role = roleOf(file);
  if (role === 'resume') return readResume(file);
  if (role === 'api') return (await import('./openapi.ts')).readOpenApi(file, path, leaveOut);
  if (role !== 'content') return { withheld: 'it is neither a JSON Resume nor Scout’s entities and passages' };
  const { entities, passages } = file.read(contentSchema);
  const placed = <Item>(items: Item[], key: string): (Item & { line: number })[] =>
    items.map((item, at) => ({ ...item, line: file.fault([key, at], '').line }));
  return { records: { entities: placed(entities, 'entities'), passages: placed(passages, 'passages') } };
}
