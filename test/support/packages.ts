import { fileURLToPath } from 'node:url';
import type { Memory } from '../../src/core/engine/remember/memory.ts';
import { Scout } from '../../src/core/engine/scout.ts';
import type { Answer } from '../../src/core/engine/types/answer.ts';
import type { CompletionRequest, Runtime } from '../../src/core/engine/types/runtime.ts';
import { compile } from '../../src/core/knowledge/compile.ts';
import { openKnowledge } from '../../src/core/knowledge/knowledge.ts';
import { startPackage } from '../../src/owner/import/start-package.ts';
import { openScout } from '../../src/owner/package/open-scout.ts';
import { folderOf } from './documents.ts';

const FOLDERS = {
  shop: 'knowledge',
  portfolio: 'fixtures/portfolio',
  software: 'fixtures/software',
  guesthouse: 'fixtures/guesthouse',
  manual: 'fixtures/manual',
};

export type Example = keyof typeof FOLDERS;

export function folderOfExample(example: Example): string {
  return fileURLToPath(new URL(`../../${FOLDERS[example]}`, import.meta.url));
}

/** With the real search models, unless `lexical`. */
export function openExample(example: Example, { lexical = true } = {}): Promise<Scout> {
  return openScout(folderOfExample(example), { lexical });
}

/** A package of this content alone, with no encoder. `more` is more of its settings. */
export async function openContent(passages: object[], entities: object[] = [], more = ''): Promise<Scout> {
  const settings = { path: 'scout.yaml', text: `format: 1\nname: Depot\nlanguage: en\n${more}` };
  const bundle = await compile(settings, [{ path: 'a.json', text: JSON.stringify({ entities, passages }) }]);
  return new Scout(await openKnowledge(bundle));
}

/** One of the sites in `fixtures/talks`, imported as it is. */
export async function openTalksSite(
  name: 'engineer' | 'studio',
  { lexical = true } = {},
): Promise<{ scout: Scout; folder: string }> {
  const folder = await folderOf();
  await startPackage(
    folder,
    { from: [fileURLToPath(new URL(`../../fixtures/talks/${name}`, import.meta.url))] },
    () => undefined,
  );
  return { scout: await openScout(folder, { lexical }), folder };
}

/** The answers to questions that follow on from each other. */
export async function converse(scout: Scout, questions: string[], about?: string): Promise<Answer[]> {
  const answers: Answer[] = [];
  let memory: Memory | undefined;
  for (const question of questions) {
    const asked = await scout.ask(question, { memory, about });
    memory = asked.memory;
    answers.push(asked.answer);
  }
  return answers;
}

/** A model that writes, a word at a time, whatever `reply` gives for each call. It stands in for a faulty one. */
export function scripted(
  reply: (call: number, request: CompletionRequest) => string | Promise<string>,
): Runtime & { calls: CompletionRequest[] } {
  const calls: CompletionRequest[] = [];
  return {
    name: 'cpu',
    model: 'scripted',
    calls,
    dispose: () => Promise.resolve(),
    async complete(request) {
      let text = '';
      for (const word of (await reply(calls.push(request) - 1, request)).split(/(?= )/)) {
        await new Promise(setImmediate);
        if (request.signal.aborted) return { text, finish: 'abort' };
        text += word;
        request.onText?.(text);
      }
      return { text, finish: 'stop' };
    },
  };
}
