import { importEveryLocale } from '../../../core/language/locale.ts';
import type { GatewayNotices } from '../../../core/language/locales/en/gateway.ts';

/** The sentences that the gateway appends to an answer from a web search, by locale. */
export const NOTICES = await importEveryLocale<GatewayNotices>(
  (locale) => import(`../../../core/language/locales/${locale}/gateway.ts`),
);
