import type { Locale } from '../../core/language/locale.ts';
import type { Session } from '../session/session.ts';
import type { StoredTurn } from '../storage/conversations.ts';
import type { Vote } from '../ui/events.ts';
import type { Strings } from '../ui/strings.ts';

/** What the panel's templates read, and what they can do. */
export interface View {
  session: Session;
  words: Strings;
  locale: Locale;
  /** The element's `strings` replace the greeting. */
  hasOwnGreeting: boolean;
  /** Where reports are posted, if they are. */
  reportUrl?: string;
  /** The id of what has just been copied. */
  copied?: string;
  web: { isUsed: boolean; render(view: View, turn: StoredTurn): unknown };
  /** Announces the text to screen readers. */
  announce(text: string): void;
  /** The visitor has asked for a model, and is to be told when it is ready. */
  expectModel(): void;
  send(question: string): void;
  /** Opens the form for writing to the owner. */
  handOver(): void;
  /** The screen is small, and the conversation has begun. */
  isCrowded: boolean;
  copy(id: string, text: string): void;
  /** The keys of the excerpts that the visitor has unfolded. */
  expanded: ReadonlySet<string>;
  expand(key: string): void;
  /** Repeating a vote withdraws it. */
  vote(turn: StoredTurn, vote: Vote): void;
  /** Moves the focus to the question box. Call it before the focused control is removed. */
  focus(): void;
  /** Like `focus`, but after a touch it focuses the log, since the on-screen keyboard would cover the conversation. */
  focusAfter(event: Event): void;
}

export function formatSize({ locale }: View, bytes: number): string {
  const large = bytes >= 1e9;
  const unit = large ? 'gigabyte' : 'megabyte';
  return (bytes / (large ? 1e9 : 1e6)).toLocaleString(locale, { style: 'unit', unit, maximumFractionDigits: +large });
}

export function ownersEmail({ session }: View): string | undefined {
  const { url = '', text = '' } = session.settings?.contact ?? {};
  return (/^mailto:([^?#]+)/i.exec(url) ?? /([\w.+-]+@[\w.-]+\w)/.exec(text))?.[1];
}

export function hostOf(url: string | undefined): string {
  return url ? new URL(url).host : '';
}

/** Ignores the second click of a double click, for a button that changes or is replaced after the first. */
export function singleClick(action: (event: MouseEvent) => unknown): (event: MouseEvent) => void {
  return (event) => void (event.detail <= 1 && action(event));
}
