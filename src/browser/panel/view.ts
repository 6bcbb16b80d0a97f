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
  /** Where reports are posted, if they are. */
  reportUrl?: string;
  /** The id of what has just been copied. */
  copied?: string;
  web: { isUsed: boolean; render(view: View, turn: StoredTurn): unknown };
  /** Has a screen reader say it. */
  announce(text: string): void;
  send(question: string): void;
  copy(id: string, text: string): void;
  /** The keys of the excerpts that the visitor has unfolded. */
  expanded: ReadonlySet<string>;
  expand(key: string): void;
  /** The same vote again withdraws it. */
  vote(turn: StoredTurn, vote: Vote): void;
  /** Moves the focus to the question box, as a control that is about to vanish must. */
  focus(): void;
  /** The same, unless a finger pressed the control: then the keyboard would rise over the conversation. */
  focusAfter(event: Event): void;
}

export function formatSize({ locale }: View, bytes: number): string {
  const large = bytes >= 1e9;
  const unit = large ? 'gigabyte' : 'megabyte';
  return (bytes / (large ? 1e9 : 1e6)).toLocaleString(locale, { style: 'unit', unit, maximumFractionDigits: +large });
}

export function hostOf(url: string | undefined): string {
  return url ? new URL(url).host : '';
}

/** For a button that changes its meaning, or gives way to another: a double click's second half must not press that. */
export function singleClick(action: (event: MouseEvent) => unknown): (event: MouseEvent) => void {
  return (event) => void (event.detail <= 1 && action(event));
}
