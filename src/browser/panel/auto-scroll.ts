/** Closer to the end than this, in pixels, the reader is taken to be following the conversation. */
const FOLLOW_WITHIN = 48;
const MARGIN = 12;
/** The newest answer is scrolled until it starts within this top fraction of the log's visible area. */
const LOWEST_START = 0.4;
const LOWEST_MARK = 0.8;

/** An element's distance from the top of the visible log. `scrollTop` will not do: it changes when a turn is dropped. */
interface Position {
  element: Element;
  top: number;
}

/** Keeps the latest exchange in view, unless the reader has scrolled back. */
export class AutoScroll {
  private log?: HTMLElement;
  private following = true;
  private frame = 0;
  /** The position of the last turn after the latest automatic scroll. */
  private followed?: Position;
  /** The last excerpt that has a short answer above it. */
  private anchor?: Position;
  private readonly resizes = new ResizeObserver(() => this.update(this.log));

  /** `onFrame` runs in the same animation frame, so it can measure the panel without forcing another layout. */
  constructor(private readonly onFrame: () => void) {}

  /** Resumes automatic scrolling, for example after a new question. */
  resume(): void {
    this.following = true;
    this.followed = undefined;
  }

  /** Called after each render. Measuring waits for the frame, so that many renders cost one layout. */
  update(log?: HTMLElement | null): void {
    if (log && log !== this.log) {
      this.log = log;
      this.resizes.disconnect();
      this.resizes.observe(log);
      log.addEventListener('scroll', () => this.onScroll(log));
    }
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => {
      this.onFrame();
      this.scroll();
    });
  }

  private onScroll({ scrollTop, scrollHeight, clientHeight }: HTMLElement): void {
    const { followed } = this;
    this.anchor = this.locate('.short ~ .excerpt');
    const isBack = followed?.element.isConnected && this.topOf(followed.element) > followed.top + MARGIN;
    this.following = !isBack || scrollHeight - clientHeight - scrollTop < FOLLOW_WITHIN;
  }

  private topOf(element: Element): number {
    return element.getBoundingClientRect().top - (this.log?.getBoundingClientRect().top ?? 0);
  }

  /** The last turn, or the first match within it. */
  private locate(within = ''): Position | undefined {
    const element = this.log?.querySelector(`.turn:last-of-type ${within}`);
    return element ? { element, top: this.topOf(element) } : undefined;
  }

  private scroll(): void {
    const { log, anchor } = this;
    if (!log) return;
    const excerpt = this.locate('.short ~ .excerpt');
    const turn = this.locate();
    // If the short answer outgrows its reserved space, scroll by as much, so that the excerpt stays in place.
    if (anchor && excerpt?.element === anchor.element) log.scrollTop += excerpt.top - anchor.top;
    else if (this.following && turn) {
      const answer = this.locate('.answer:not(:has(~ .answer))');
      const mark = excerpt ? undefined : this.locate('mark');
      // A long answer is read from its start, unless the marked words would then be out of view.
      log.scrollTop += Math.max(
        0,
        turn.top - MARGIN,
        (answer?.top ?? 0) - LOWEST_START * log.clientHeight,
        (mark?.top ?? 0) - LOWEST_MARK * log.clientHeight,
      );
    }
    if (this.following) this.followed = this.locate();
    this.anchor = this.locate('.short ~ .excerpt');
  }
}
