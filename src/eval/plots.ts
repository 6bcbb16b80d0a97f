import { markup, type Markup } from './markup.ts';

export interface Bar {
  label: string;
  /** From 0 to 1, as is `earlier`. */
  share: number;
  earlier?: number;
  note: string;
}

const [WIDTH, ROW, LABEL, TRACK] = [480, 26, 110, 230];
/** Milliseconds at which one bar of the time plot ends and the next starts. */
const TIME_STEPS = [10, 100, 1000, 5000];

/** Horizontal bars. A tick marks where each stood in the earlier run. */
export function barPlot(title: string, bars: Bar[]): Markup {
  const rows = bars.map(({ label, share, earlier, note }, at) => {
    const y = at * ROW;
    return markup`<text x="${LABEL - 8}" y="${y + 17}" text-anchor="end">${label}</text>
<rect class="track" x="${LABEL}" y="${y + 4}" width="${TRACK}" height="17"/>
<rect class="bar" x="${LABEL}" y="${y + 4}" width="${(share * TRACK).toFixed(1)}" height="17"/>
${earlier !== undefined && markup`<rect x="${(LABEL + earlier * TRACK - 1).toFixed(1)}" y="${y + 1}" width="2" height="23"/>`}
<text x="${LABEL + TRACK + 8}" y="${y + 17}">${note}</text>`;
  });
  const spoken = bars.map(({ label, note }) => `${label}: ${note}`).join('; ');
  return markup`<figure><figcaption>${title}</figcaption>
<svg viewBox="0 0 ${WIDTH} ${bars.length * ROW}" role="img" aria-label="${spoken}">${rows}</svg></figure>`;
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
