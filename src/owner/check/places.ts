import type { Fault } from '../../core/knowledge/package-error.ts';
import type { Content } from '../../core/knowledge/references.ts';
import { factId } from '../../core/knowledge/sources.ts';

type FaultAt = (cause: string, ...within: PropertyKey[]) => Fault;

/** Maps the ids of entities and sources to the file and line that define them, for error messages. */
export class Places {
  private readonly entities = new Map<string, FaultAt>();
  private readonly sources = new Map<string, FaultAt>();

  constructor(contents: Content[]) {
    for (const { file, entities, passages } of contents) {
      const place =
        (...path: PropertyKey[]): FaultAt =>
        (cause, ...within) =>
          file.fault([...path, ...within], cause);
      entities.forEach((entity, at) => {
        this.entities.set(entity.id, place('entities', at));
        this.sources.set(factId(entity, 'boundary'), place('entities', at, 'boundary'));
        for (const key of Object.keys(entity.facts ?? {}))
          this.sources.set(factId(entity, key), place('entities', at, 'facts', key));
      });
      passages.forEach(({ id }, at) => this.sources.set(id, place('passages', at)));
    }
  }

  entity(id: string, cause: string, ...within: PropertyKey[]): Fault {
    return this.entities.get(id)?.(cause, ...within) ?? { file: id, line: 1, cause };
  }

  source(id: string, cause: string, ...within: PropertyKey[]): Fault {
    return this.sources.get(id)?.(cause, ...within) ?? { file: id, line: 1, cause };
  }
}

export function fileAndLine({ file, line }: Fault): string {
  return `${file}:${line}`;
}

export function groupBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => string): Item[][] {
  const groups = new Map<string, Item[]>();
  for (const item of items) if (!groups.get(keyOf(item))?.push(item)) groups.set(keyOf(item), [item]);
  return [...groups.values()];
}
