import type { Fund } from './usage.ts';

export type ResearchFund = Exclude<Fund, 'answers'>;

/**
 * How much of a day's total a fund may still use, where `share` of it is reserved for the holders of the access code.
 * Holders use the reserve first, and only what they use beyond it is lost to the public.
 */
export function roomFor(fund: ResearchFund, total: number, share: number, used: Record<ResearchFund, number>): number {
  const reserve = Math.round(total * share);
  const room =
    fund === 'holders'
      ? total - used.public - used.holders
      : total - reserve - used.public - Math.max(0, used.holders - reserve);
  return Math.max(0, room);
}
