/** A site's packages in other languages than the page's. This is fetched when a question first seems foreign. */
import { knownShare, MIN_KNOWN_SHARE } from '../../core/engine/hosted/known-words.ts';
import { Scout } from '../../core/engine/scout.ts';
import type { Knowledge } from '../../core/knowledge/knowledge.ts';
import type { PackageFiles } from '../../core/site/site-manifest.ts';

/** The question is waiting. A package that takes longer goes on arriving, for the next one. */
const WAIT_MS = 5000;

export class OtherPackages {
  private readonly opened = new Map<PackageFiles, Promise<Scout<never>>>();

  constructor(
    private readonly packages: PackageFiles[],
    private readonly openPackage: (files: PackageFiles) => Promise<Knowledge>,
    private readonly waitMs = WAIT_MS,
  ) {}

  /** The one that knows the largest share of the question's words, unless it is foreign to them all. Never rejects. */
  async choose(question: string): Promise<Scout<never> | undefined> {
    const shares = new Map<PackageFiles, { scout: Scout<never>; share: number }>();
    const measured = this.packages.map(async (files) => {
      const scout = await this.open(files);
      await scout.knowledge.loadWords(question);
      shares.set(files, { scout, share: knownShare(question, scout.knowledge) });
    });
    await Promise.race([Promise.allSettled(measured), new Promise((resolve) => setTimeout(resolve, this.waitMs))]);
    const [best] = this.packages.flatMap((files) => shares.get(files) ?? []).sort((a, b) => b.share - a.share);
    return best && best.share >= MIN_KNOWN_SHARE ? best.scout : undefined;
  }

  async inLanguage(language: string): Promise<Scout<never> | undefined> {
    const files = this.packages.find((each) => each.language === language);
    return files && this.open(files);
  }

  private open(files: PackageFiles): Promise<Scout<never>> {
    let scout = this.opened.get(files);
    if (!scout) {
      this.opened.set(files, (scout = this.openPackage(files).then((knowledge) => new Scout<never>(knowledge))));
      // The network may be back by the next question.
      scout.catch(() => this.opened.delete(files));
    }
    return scout;
  }
}
