import { fold } from '../language/text/text.ts';
import type { Entity } from './schema.ts';
import type { Source } from './sources.ts';

/** A fact whose value is another entity. */
export interface Edge {
  subject: Entity;
  relation: string;
  object: Entity;
  source: Source;
}

export class Graph {
  private readonly byEntity = new Map<Entity, Edge[]>();

  constructor(entities: Entity[], sources: Source[]) {
    const byName = new Map(entities.map((entity) => [fold(entity.name), entity]));
    for (const source of sources) {
      const { entity: subject, fact } = source;
      if (!subject || !fact) continue;
      for (const object of fact.values.map((value) => byName.get(fold(value)))) {
        if (!object || object === subject) continue;
        const edge = { subject, relation: fact.key, object, source };
        for (const end of [subject, object]) if (!this.byEntity.get(end)?.push(edge)) this.byEntity.set(end, [edge]);
      }
    }
  }

  /** The edges that start or end at the entity. */
  edges(entity: Entity): Edge[] {
    return this.byEntity.get(entity) ?? [];
  }

  between(a: Entity, b: Entity): Edge[] {
    return this.edges(a).filter(({ subject, object }) => subject === b || object === b);
  }
}
