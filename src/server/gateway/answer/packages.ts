import { openKnowledge, type Knowledge } from '../../../core/knowledge/knowledge.ts';
import type { Config } from '../config.ts';
import type { Build } from '../ledger/builds.ts';
import type { Ledger } from '../ledger/ledger.ts';
import { Refusal } from '../refusal.ts';
import { siteTokens } from './whole-site.ts';

export const SITE_FORMAT = 2;

/** All that a gateway is started with. */
export interface Site {
  format: typeof SITE_FORMAT;
  config: Config;
  /** One for each language. */
  builds: Build[];
}

/** The gateway's own copies of the package: the current builds, and from the ledger the ones before them. */
export class PackageStore {
  private readonly earlier = new Map<string, Knowledge>();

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

  async find(hash: string, ledger: Ledger): Promise<Knowledge> {
    const known = this.current.get(hash) ?? this.earlier.get(hash);
    if (known) return known;
    const json = ledger.readBuild(hash);
    // An older Scout's bundle may be of a format that this one cannot read.
    const knowledge = json && (await openKnowledge(JSON.parse(json)).catch(() => undefined));
    if (!knowledge || this.latest(knowledge) === knowledge) throw new Refusal('build');
    this.earlier.set(hash, knowledge);
    return knowledge;
  }

  /** The current build in the same language, if the site still has one. */
  latest(knowledge: Knowledge): Knowledge {
    return (
      [...this.current.values()].find((each) => each.settings.language === knowledge.settings.language) ?? knowledge
    );
  }
}
