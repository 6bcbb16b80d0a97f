import type { Language } from '../../language/language.ts';
import { sameQuantity } from '../../language/quantities.ts';
import { unique } from '../../language/text/text.ts';
import type { Encoder } from '../types/runtime.ts';
import type { Mark } from './marks.ts';

/** From this cosine on, a draft's word may stand for a source's. */
const SAME_WORD = 0.65;

/** Says whether a draft's mark repeats a source's, in the same words or in others. */
export class Matcher {
  private readonly vectors = new Map<string, Float32Array>();

  constructor(
    private readonly language: Language,
    private readonly encoder?: Encoder,
  ) {}

  /** Encodes the words, unless the draft has none that the source lacks. */
  async learn(said: readonly Mark[], held: readonly Mark[]): Promise<void> {
    const strange = said.filter((mark) => this.isOrdinary(mark) && !held.some((other) => this.same(mark, other)));
    if (!this.encoder || strange.length === 0) return;
    const words = [...strange, ...held].filter(({ kind }) => kind === 'word').map(({ word }) => word.norm);
    const fresh = unique(words).filter((word) => !this.vectors.has(word));
    (await this.encoder.encode(fresh)).forEach((vector, at) => this.vectors.set(fresh[at] ?? '', vector));
  }

  same(said: Mark, held: Mark): boolean {
    if (said.kind !== held.kind) return false;
    if (said.quantity && held.quantity) {
      // A bare number has no unit but one that its sentence names, such as that of "30 to 45 minutes".
      const isUnitAdded = said.quantity.unit && !held.quantity.unit && !held.units?.includes(said.quantity.unit);
      return sameQuantity(said.quantity, held.quantity) && !isUnitAdded && (!said.bound || said.bound === held.bound);
    }
    if (said.key === held.key) return true;
    if (said.kind !== 'word') return false;
    const { language } = this;
    if (said.compounds.includes(held.key) || held.compounds.includes(said.key)) return true;
    if (language.derived(said.key, held.key) || language.synonyms(held.key).includes(said.key)) return true;
    // To take Visa is to take a card; to take no cards is to take no Visa.
    const [narrow, broad] = said.negated ? [said, held] : [held, said];
    return language.kinds(narrow.key).includes(broad.key);
  }

  /** The encoder also puts rivals close together, so it is not asked about words that are known to have rivals. */
  close(said: Mark, held: Mark): boolean {
    return this.same(said, held) || this.cosine(said, held) >= SAME_WORD;
  }

  /** How far a word is from the nearest of the marks. Undefined if it has rivals, one of which the source may have meant. */
  novelty(said: Mark, held: readonly Mark[]): number | undefined {
    if (this.language.hasRivals(said.key) || !this.isOrdinary(said)) return undefined;
    return 1 - Math.max(0, ...held.map((other) => this.cosine(said, other))) / SAME_WORD;
  }

  private cosine(said: Mark, held: Mark): number {
    const [a, b] = [this.vectors.get(said.word.norm), this.vectors.get(held.word.norm)];
    const isParted = said.word.stem === held.word.stem && said.key !== held.key;
    if (
      !a ||
      !b ||
      isParted ||
      held.kind !== 'word' ||
      !this.isOrdinary(said) ||
      this.language.contrast(said.key, held.key)
    )
      return 0;
    return a.reduce((sum, value, at) => sum + value * (b[at] ?? 0), 0);
  }

  /** A plain word: not a name, a number, an absolute, a rank or one of a kind. */
  isOrdinary({ kind, key, word }: Mark): boolean {
    const { language } = this;
    const isRank = language.ranks.some((scale) => scale.has(key));
    return (
      kind === 'word' && !word.name && !language.is('absolutes', word) && !isRank && language.kinds(key).length === 0
    );
  }
}
