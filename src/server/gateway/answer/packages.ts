import { openKnowledge, type Knowledge } from '../../../core/knowledge/knowledge.ts';
import type { Config } from '../config.ts';
import { Refusal } from '../refusal.ts';
import { siteTokens } from './writers.ts';

export const SITE_FORMAT = 2;

/** One compiled package. */
export interface Build {
  hash: string;
  language: string;
  json: string;
}

/** All that a gateway is started with. */
export interface Site {
  format: typeof SITE_FORMAT;
  config: Config;
  /** One for each language. */
  builds: Build[];
}

/** The gateway's own copies of the package: only the current builds, since an earlier one may hold a withdrawn fact. */
export class PackageStore {
  private constructor(private readonly current: Map<string, Knowledge>) {}

  static async open({ format, config, builds }: Site): Promise<PackageStore> {
    if (format !== SITE_FORMAT) throw new Error('The site was written by another version of Scout. Write it again.');
    const current = new Map<string, Knowledge>();
    for (const { hash, json } of builds) {
      const knowledge = await openKnowledge(JSON.parse(json));
      const tokens = config.wholeSite ? siteTokens(knowledge) : 0;
      if (tokens > config.wholeSiteTokens) {
        throw new Error(
          `"${knowledge.settings.name}" takes about ${tokens} tokens, and wholeSiteTokens is ${config.wholeSiteTokens}.`,
        );
      }
      current.set(hash, knowledge);
    }
    return new PackageStore(current);
  }

  /** The current builds, the main language's first. */
  get packages(): Knowledge[] {
    return [...this.current.values()];
  }

  find(hash: string): Knowledge {
    const knowledge = this.current.get(hash);
    if (!knowledge) throw new Refusal('build');
    return knowledge;
  }
}
