import type { Language } from '../../language/language.ts';
import { sameQuantity } from '../../language/quantities.ts';
import { unique } from '../../language/text/text.ts';
import type { Encoder } from '../types/runtime.ts';
import type { Token } from './tokens.ts';

/** Two words whose embeddings have at least this cosine count as synonyms, so that a draft may paraphrase. */
const MIN_SYNONYM_COSINE = 0.65;

/** Decides whether a draft's token matches a source's, literally or as a paraphrase. */
export class Matcher {
  private readonly vectors = new Map<string, Float32Array>();

  constructor(
    private readonly language: Language,
    private readonly encoder?: Encoder,
  ) {}

  /** Caches the embeddings that `close` and `novelty` need. Skipped if every ordinary word of the draft has a match. */
  async embed(draftTokens: readonly Token[], sourceTokens: readonly Token[]): Promise<void> {
    const unmatched = draftTokens.filter(
      (token) => this.isOrdinary(token) && !sourceTokens.some((other) => this.same(token, other)),
    );
    if (!this.encoder || unmatched.length === 0) return;
    const words = [...unmatched, ...sourceTokens].filter(({ kind }) => kind === 'word').map(({ word }) => word.norm);
    const uncached = unique(words).filter((word) => !this.vectors.has(word));
    (await this.encoder.encode(uncached)).forEach((vector, at) => this.vectors.set(uncached[at] ?? '', vector));
  }

  /**
   * Matches by rule: the same quantity or stem, a compound, a derived form, a listed synonym or a more general word.
   */
  same(draftToken: Token, sourceToken: Token): boolean {
    if (draftToken.kind !== sourceToken.kind) return false;
    if (draftToken.quantity && sourceToken.quantity) {
      // A draft may give a bare number a unit only if the source suggests it: "30 minutes" from "30 to 45 minutes".
      const isUnitAdded =
        draftToken.quantity.unit &&
        !sourceToken.quantity.unit &&
        !sourceToken.units?.includes(draftToken.quantity.unit);
      return (
        sameQuantity(draftToken.quantity, sourceToken.quantity) &&
        !isUnitAdded &&
        (!draftToken.bound || draftToken.bound === sourceToken.bound)
      );
    }
    if (draftToken.key === sourceToken.key) return true;
    if (draftToken.kind !== 'word') return false;
    const { language } = this;
    if (draftToken.compounds.includes(sourceToken.key) || sourceToken.compounds.includes(draftToken.key)) return true;
    if (
      language.derived(draftToken.key, sourceToken.key) ||
      language.synonyms(sourceToken.key).includes(draftToken.key)
    )
      return true;
    // "We take Visa" supports "we take cards". Negation reverses that: "no cards" supports "no Visa".
    const [narrow, broad] = draftToken.negated ? [draftToken, sourceToken] : [sourceToken, draftToken];
    return language.kinds(narrow.key).includes(broad.key);
  }

  /**
   * `same`, or close by embedding. Opposites such as "indoor" and "outdoor" embed closely too, so known ones never
   * match.
   */
  close(draftToken: Token, sourceToken: Token): boolean {
    return this.same(draftToken, sourceToken) || this.cosine(draftToken, sourceToken) >= MIN_SYNONYM_COSINE;
  }

  /**
   * A word's distance from the nearest source token: 0 for a synonym, 1 for an unrelated word. Undefined for a word
   * that may never pass as paraphrase, such as a name, or "indoor", which has a known opposite.
   */
  novelty(draftToken: Token, sourceTokens: readonly Token[]): number | undefined {
    if (this.language.hasRivals(draftToken.key) || !this.isOrdinary(draftToken)) return undefined;
    return 1 - Math.max(0, ...sourceTokens.map((other) => this.cosine(draftToken, other))) / MIN_SYNONYM_COSINE;
  }

  private cosine(draftToken: Token, sourceToken: Token): number {
    const [a, b] = [this.vectors.get(draftToken.word.norm), this.vectors.get(sourceToken.word.norm)];
    // "Check-in" and "check-out" share the word "check", and so its embedding.
    const differsByParticle = draftToken.word.stem === sourceToken.word.stem && draftToken.key !== sourceToken.key;
    if (
      !a ||
      !b ||
      differsByParticle ||
      sourceToken.kind !== 'word' ||
      !this.isOrdinary(draftToken) ||
      this.language.contrast(draftToken.key, sourceToken.key)
    )
      return 0;
    return a.reduce((sum, value, at) => sum + value * (b[at] ?? 0), 0);
  }

  /** Not a name, a number, an absolute ("always"), a step of a scale, or a member of a category ("Visa"). */
  isOrdinary({ kind, key, word }: Token): boolean {
    const { language } = this;
    const isRank = language.ranks.some((scale) => scale.has(key));
    return (
      kind === 'word' && !word.name && !language.is('absolutes', word) && !isRank && language.kinds(key).length === 0
    );
  }
}
