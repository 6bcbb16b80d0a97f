import type { Language } from '../language/language.ts';
import { fill } from '../language/text/text.ts';
import { plainText, type Block } from './blocks.ts';
import type { CompiledPassage } from './bundle.ts';
import type { Entity } from './schema.ts';

/** What is cited and verified against: a passage, a fact or an entity's boundary. */
export interface Source {
  id: string;
  role: 'passage' | 'fact' | 'boundary';
  /** Absent on a source about the whole site. */
  entity?: Entity;
  title?: string;
  phrasings?: string[];
  /** Available before a sharded passage's text is fetched. */
  phrasingCount?: number;
  /** Plain text that makes sense alone: a fact's text names its entity. */
  text: string;
  /** Where a passage is more than one plain paragraph: its blocks, and the Markdown that they were read from. */
  blocks?: Block[];
  markdown?: string;
  cuts?: number[];
  fact?: Fact;
  url?: string;
  strength?: string;
  date?: string;
}

export interface Fact {
  key: string;
  /** As shown: an entity's id is replaced by its name, and true and false by yes and no. */
  values: string[];
  /** The owner declared that the list leaves nothing out. */
  complete: boolean;
}

export function factId(entity: Pick<Entity, 'id'>, key: string): string {
  return `${entity.id}.${key}`;
}

export function blocksOf({ blocks, text }: Pick<Source, 'blocks' | 'text'>): Block[] {
  return blocks ?? [{ kind: 'paragraph', text }];
}

export function listSources(entities: Entity[], passages: CompiledPassage[], language: Language): Source[] {
  const { templates } = language.data;
  const byId = new Map(entities.map((entity) => [entity.id, entity]));
  const shown = (value: string, owner: Entity): string => {
    if (/^(true|false)$/i.test(value)) return (/^t/i.test(value) ? templates.yes : templates.no).toLowerCase();
    // Ids are often row numbers, and "seats: 2" does not point at entity 2. Nor does a fact point at its own entity.
    return (/\p{L}/u.test(value) && value !== owner.id ? byId.get(value)?.name : undefined) ?? value;
  };

  const ofEntity = (entity: Entity): Source[] => {
    const { url, strength } = entity;
    const sources = Object.entries(entity.facts ?? {}).map(([key, written]): Source => {
      const values = written.map((value) => shown(value, entity));
      const text = fill(templates.fact, { entity: entity.name, key, value: values.join(', ') });
      const fact = { key, values, complete: entity.complete?.includes(key) ?? false };
      // The shared fields are written out, since an object spread here takes several times as long.
      return { entity, url, strength, id: factId(entity, key), role: 'fact', text, fact };
    });
    if (entity.boundary)
      sources.push({ entity, url, strength, id: factId(entity, 'boundary'), role: 'boundary', text: entity.boundary });
    return sources;
  };

  const ofPassage = (passage: CompiledPassage): Source => passageSource(passage, byId.get(passage.about ?? ''));
  return [...entities.flatMap(ofEntity), ...passages.map(ofPassage)];
}

export function passageSource(passage: CompiledPassage, entity: Entity | undefined): Source {
  const { id, title, phrasings, text, blocks, cuts, date } = passage;
  const url = passage.url ?? entity?.url;
  const strength = passage.strength ?? entity?.strength;
  const [plain, markdown] = blocks ? [plainText(blocks), text] : [text, undefined];
  const phrasingCount = phrasings?.length;
  return {
    id,
    role: 'passage',
    entity,
    title,
    phrasings,
    phrasingCount,
    text: plain,
    blocks,
    markdown,
    cuts,
    url,
    strength,
    date,
  };
}
