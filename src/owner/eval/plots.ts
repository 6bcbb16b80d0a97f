import { markup, type Markup } from './markup.ts';

export interface Bar {
  label: string;
  /** From 0 to 1, as is `earlier`. */
  share: number;
  earlier?: number;
  note: string;
}

/** The boundaries between the buckets of the latency histogram, in ms. */
const TIME_STEPS = [10, 100, 1000, 5000];

/** Horizontal bars. A tick marks where each stood in the earlier run. */
export function barPlot(title: string, bars: Bar[]): Markup {
  const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;
  const rows = bars.map(
    ({
      label,
      share,
      earlier,
      note,
    }) => markup`<span>${label}</span><span class="track"><span class="bar" style="width:${percent(share)}"></span>
${earlier !== undefined && markup`<span class="tick" style="left:${percent(earlier)}"></span>`}</span><span>${note}</span>`,
  );
  return markup`<figure><figcaption>${title}</figcaption><div class="bars">${rows}</div></figure>`;
}

export function countBars(values: string[], labels = [...new Set(values)].sort()): Bar[] {
  return labels.map((label) => {
    const count = values.filter((value) => value === label).length;
    return { label, share: count / values.length, note: String(count) };
  });
}

export function timeBars(times: number[]): Bar[] {
  const labels = [...TIME_STEPS.map((step) => `< ${step} ms`), 'slower'];
  return countBars(
    times.map((ms) => labels.at(TIME_STEPS.findIndex((step) => ms < step)) ?? ''),
    labels,
  );
}
