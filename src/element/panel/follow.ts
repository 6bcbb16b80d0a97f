/** Closer to the end than this, in pixels, the reader is taken to be following the conversation. */
const FOLLOW_WITHIN = 48;
const MARGIN = 12;

/** Keeps the latest exchange in view, unless the reader has scrolled back. */
export class Follower {
  private log?: HTMLElement;
  private following = true;
  private scrolledTo = 0;
  private frame = 0;
  private readonly resizes = new ResizeObserver(() => this.scroll());

  /** Follows again, as when the reader asks something. */
  resume(): void {
    this.following = true;
  }

  /** Called after each render. Measuring waits for the frame, so that many renders cost one layout. */
  update(log: HTMLElement | null): void {
    if (log && log !== this.log) {
      this.log = log;
      this.resizes.disconnect();
      this.resizes.observe(log);
      log.addEventListener('scroll', () => {
        const { scrollTop, scrollHeight, clientHeight } = log;
        this.following = scrollTop >= this.scrolledTo || scrollHeight - clientHeight - scrollTop < FOLLOW_WITHIN;
      });
    }
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => this.scroll());
  }

  private scroll(): void {
    const { log } = this;
    if (!log || !this.following) return;
    // Never past the last question, so that a long answer is read from its start.
    const lastQuestion = log.querySelector<HTMLElement>('.turn:last-child')?.offsetTop ?? 0;
    log.scrollTop = Math.max(log.scrollTop, lastQuestion - MARGIN);
    this.scrolledTo = log.scrollTop;
  }
}
