import { existsSync } from 'node:fs';
import { isAbsolute, join, relative, sep } from 'node:path';
import { stringify } from 'yaml';
import { SETTINGS_FILE } from '../../../core/knowledge/compile.ts';
import { DataFile } from '../../../core/knowledge/data-file.ts';
import { CONFIG_FORMAT, configSchema, type Config } from '../../../server/gateway/config.ts';
import { readInput } from '../../files/files.ts';

/** A dotfile, since any other file in a package is published. */
export const CONFIG_FILE = '.gateway.yaml';

const OPTIONS: Record<string, string> = { origins: '--origin', providers: '--server', research: '--search' };

export interface ConfigOptions {
  config?: string;
  origin?: string[];
  server?: string;
  model?: string;
  /** A SearXNG server. */
  search?: string;
  mock?: boolean;
}

/** Reads the package's gateway configuration, if it has one, and applies the command line's options over it. */
export async function readConfig(folder: string, options: ConfigOptions = {}): Promise<Config> {
  const { config: named, origin, server, model, search, mock } = options;
  const inside = relative(folder, named ?? folder).split(sep);
  const isPackage = existsSync(join(folder, SETTINGS_FILE));
  if (named && isPackage && !isAbsolute(inside.join(sep)) && !inside.some((part) => part.startsWith('.')))
    throw new Error(`--config ${named} is inside the package, where it would be published. Name it ${CONFIG_FILE}.`);
  if (model && !server) throw new Error('--model needs --server, the address of an OpenAI-compatible server.');
  if (server && !model) throw new Error('--server needs --model, the name of one of its models.');

  const path = named ?? join(folder, CONFIG_FILE);
  const file = named || existsSync(path) ? await readInput(path) : { path, text: stringify({ format: CONFIG_FORMAT }) };
  const config = new DataFile(file).read(configSchema);

  const key = process.env.SCOUT_API_KEY ? 'SCOUT_API_KEY' : undefined;
  const providers = server ? [{ type: 'openai', url: server, model, key }] : [];
  const research = search || mock ? { search: search && { type: 'searxng', url: search }, mock } : undefined;
  const { data, error } = configSchema.safeParse({ format: CONFIG_FORMAT, origins: origin, providers, research });
  if (!data) {
    const [issue] = error.issues;
    throw new Error(`${OPTIONS[String(issue?.path[0])]} ${issue?.message}.`);
  }
  return {
    ...config,
    origins: [...config.origins, ...data.origins],
    providers: server ? data.providers : config.providers,
    research: data.research
      ? { ...data.research, deadline: (config.research ?? data.research).deadline }
      : config.research,
  };
}
