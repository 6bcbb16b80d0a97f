import { withStorage } from '../platform/web-storage.ts';
import { transition, type Download, type DownloadEvent } from './download-state.ts';

const PREFIX = 'scout:download:';
const FORMAT = 1;
/** A download resumes by itself on the visitor's next page. After this long with no progress it is paused instead. */
const AUTO_RESUME_MS = 10 * 60_000;
/** A failed model is retried after this long, since the failure may have been due to other load on the device. */
const FAILURE_KEPT_MS = 30 * 24 * 3600_000;

interface Stored {
  format: typeof FORMAT;
  at: number;
  download: Download;
}

function readAll(): Map<string, Download> {
  const keys = withStorage('localStorage', Object.keys)?.filter((key) => key.startsWith(PREFIX)) ?? [];
  const records = keys.flatMap((key) => {
    const stored = withStorage('localStorage', (storage) => JSON.parse(storage.getItem(key) ?? '') as Stored | null);
    return stored?.format === FORMAT ? { ...stored, model: key.slice(PREFIX.length), age: Date.now() - stored.at } : [];
  });
  // Queued models report no progress, so recent progress on any model keeps all of them downloading.
  const isLive = records.some(({ download, age }) => download.state === 'downloading' && age < AUTO_RESUME_MS);
  const downloads = new Map<string, Download>();
  for (const { model, download, age } of records) {
    const afterExpiry = age > FAILURE_KEPT_MS ? transition(download, { type: 'retry' }) : download;
    const current = isLive ? afterExpiry : transition(afterExpiry, { type: 'pause' });
    // What did not fit in storage was lost with its page.
    if (current && download.cause !== 'full') downloads.set(model, current);
  }
  return downloads;
}

/** Each model's download state, persisted across reloads and synchronised between tabs by broadcasting events. */
export class Downloads {
  /** Plain HTTP has no Cache API, so tabs cannot share a download there and the state stays in this page. */
  private readonly channel = 'caches' in self ? new BroadcastChannel('scout:downloads') : undefined;
  private readonly states = this.channel ? readAll() : new Map<string, Download>();

  constructor(private readonly onChange: (model: string, event: DownloadEvent) => void) {
    this.channel?.addEventListener('message', ({ data }: MessageEvent<{ model: string; event: DownloadEvent }>) =>
      this.apply(data.model, data.event),
    );
  }

  get(model: string): Download | undefined {
    return this.states.get(model);
  }

  send(model: string, event: DownloadEvent): void {
    this.channel?.postMessage({ model, event });
    this.apply(model, event);
  }

  close(): void {
    this.channel?.close();
  }

  private apply(model: string, event: DownloadEvent): void {
    const before = this.states.get(model);
    const download = transition(before, event);
    if (download === before) return;
    if (download) this.states.set(model, download);
    else this.states.delete(model);
    const key = PREFIX + model;
    const stored = JSON.stringify({ format: FORMAT, at: Date.now(), download });
    if (this.channel)
      withStorage('localStorage', (storage) => (download ? storage.setItem(key, stored) : storage.removeItem(key)));
    this.onChange(model, event);
  }
}
