import { DataFile } from '../../knowledge/document.ts';
import { contentSchema } from '../../knowledge/schema.ts';
import { roleOf } from '../data-role.ts';
import type { Reading, SourceFile } from '../reading.ts';
import { decode } from '../text.ts';
import { readResume } from './resume.ts';

export function readData({ path, bytes }: SourceFile): Reading {
  const file = new DataFile({ path, text: decode({ path, bytes }) });
  const role = roleOf(file);
  if (role === 'resume') return readResume(file);
  if (role !== 'content') return { withheld: 'it is neither a JSON Resume nor Scout’s entities and passages' };
  const { entities, passages } = file.read(contentSchema);
  const placed = <Item>(items: Item[], key: string): (Item & { line: number })[] =>
    items.map((item, at) => ({ ...item, line: file.fault([key, at], '').line }));
  return { records: { entities: placed(entities, 'entities'), passages: placed(passages, 'passages') } };
}
