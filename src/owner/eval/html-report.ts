import type { Trace } from '../../core/engine/types/answer.ts';
import { escapeHtml } from '../build/page.ts';
import { figureNamed, MEANINGS } from './figures.ts';
import type { Row } from './owner-cases.ts';
import { embedRun, faultsOf, type SavedRun } from './saved-run.ts';

/** HTML that is safe to put in a page as it is. */
class Markup {
  constructor(readonly source: string) {}
}

type Value = Markup | string | number | false | undefined | Value[];

function write(value: Value): string {
  if (value instanceof Markup) return value.source;
  if (Array.isArray(value)) return value.map(write).join('');
  return value === false ? '' : escapeHtml(String(value ?? ''));
}

/** A template in which every value is escaped, unless it is itself markup. */
function markup(strings: TemplateStringsArray, ...values: Value[]): Markup {
  return new Markup(strings.map((text, at) => text + write(values[at])).join(''));
}

interface Bar {
  label: string;
  /** From 0 to 1, as is `earlier`. */
  share: number;
  earlier?: number;
  note: string;
}

/** The boundaries between the buckets of the latency histogram, in ms. */
const TIME_STEPS = [10, 100, 1000, 5000];

/** Horizontal bars. A tick marks where each stood in the earlier run. */
function barPlot(title: string, bars: Bar[]): Markup {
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

function countBars(values: string[], labels = [...new Set(values)].sort()): Bar[] {
  return labels.map((label) => {
    const count = values.filter((value) => value === label).length;
    return { label, share: count / values.length, note: String(count) };
  });
}

function timeBars(times: number[]): Bar[] {
  const labels = [...TIME_STEPS.map((step) => `< ${step} ms`), 'slower'];
  return countBars(
    times.map((ms) => labels.at(TIME_STEPS.findIndex((step) => ms < step)) ?? ''),
    labels,
  );
}

type SavedCase = SavedRun['cases'][number];
type Change = 'broken' | 'fixed' | 'edited' | 'reworded' | 'new' | 'removed';

const STYLE = `
:root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif; }
body { max-width: 64rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere; }
.plots { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(24rem, 100%), 1fr)); gap: 1.5rem; }
figure { margin: 0; } figcaption, dt { font-weight: 600; }
.bars { display: grid; grid-template-columns: auto 1fr auto; gap: .3rem .6rem; align-items: center; font-size: 14px; white-space: nowrap; }
.track { position: relative; height: 1.1rem; background: #8882; } .track > * { position: absolute; height: 100%; }
.bar { background: #2a9d8f; } .tick { border-left: 2px solid; } .meanings { grid-template-columns: max-content 1fr; }
details { border-top: 1px solid #8884; padding: .5rem 0; } summary { cursor: pointer; }
dl { display: grid; grid-template-columns: 7rem 1fr; gap: .3rem 1rem; } dd { margin: 0; white-space: pre-wrap; }
.failed { color: light-dark(#b3261e, #ffb4ab); } .passed { color: light-dark(#0b6b5d, #7fd8c8); }
mark { padding: 0 .4em; border-radius: .3em; }`;

function changeOf(now: SavedCase, before?: SavedCase): Change | undefined {
  if (!before) return 'new';
  // In an older report, only a failure shows that the case expected something.
  if (before.expects === undefined ? !before.passed && !now.expects : before.expects !== now.expects) return 'edited';
  if (now.passed !== before.passed) return now.passed ? 'fixed' : 'broken';
  return now.text === before.text ? undefined : 'reworded';
}

function timeOf({ at }: SavedRun): string {
  return `${at.slice(0, 16).replace('T', ' ')} UTC`;
}

/** A turn with no expectation, such as one that sets up a follow-up, is `asked`: it neither passes nor fails. */
function verdictOf(row: Row): 'passed' | 'failed' | 'asked' {
  if (row.labels.expect === undefined && row.labels.ok === undefined) return 'asked';
  return faultsOf(row).length > 0 ? 'failed' : 'passed';
}

/**
 * Matches each case with the same case in the earlier run, and lists the earlier cases that were removed. Cases that
 * share a key are matched in order.
 */
function pairCases(
  { cases }: SavedRun,
  earlier?: SavedRun,
): { previous: (SavedCase | undefined)[]; removed: SavedCase[] } {
  const waiting = new Map<string, SavedCase[]>();
  for (const each of earlier?.cases ?? []) waiting.set(each.key, [...(waiting.get(each.key) ?? []), each]);
  return { previous: cases.map(({ key }) => waiting.get(key)?.shift()), removed: [...waiting.values()].flat() };
}

/** "2 broken, 1 fixed", or "no change". */
export function describeChanges(run: SavedRun, earlier: SavedRun): string {
  const { previous, removed } = pairCases(run, earlier);
  const changes = [
    ...run.cases.flatMap((each, at) => changeOf(each, previous[at]) ?? []),
    ...removed.map((): Change => 'removed'),
  ];
  return (
    countBars(changes)
      .map(({ label, note }) => `${note} ${label}`)
      .join(', ') || 'no change'
  );
}

export function describeModels({ models = {}, cases }: SavedRun): string {
  const { encoder, reranker, generator } = models;
  const search = [encoder, reranker].filter(Boolean).join(' and ');
  const hasWorded = cases.some(({ kind }) => kind === 'generated');
  const wording = hasWorded ? `Worded by ${generator}.` : `${generator} worded no answer.`;
  return `Searched ${search ? `with ${search}` : 'by words alone'}. ${generator ? wording : 'Quoted, with no generator.'}`;
}

function figureBars({ figures }: SavedRun, earlier?: SavedRun): Bar[] {
  return Object.entries(figures).map(([label, { value, cases }]) => {
    const was = earlier?.figures[label]?.value;
    const moved =
      was === undefined || was.toFixed(2) === value.toFixed(2)
        ? ''
        : ` (${value > was ? '+' : ''}${(value - was).toFixed(2)})`;
    return {
      label: figureNamed(label).lowerIsBetter ? `${label} ↓` : label,
      share: Math.min(value, 1),
      earlier: was === undefined ? undefined : Math.min(was, 1),
      note: `${value.toFixed(2)}${moved} of ${cases}`,
    };
  });
}

function traceEntries({ stages, drafts, error }: Trace): [string, string | undefined][] {
  return [
    ['Stages', stages.map(({ name, ms }) => `${name} ${ms} ms`).join(', ')],
    ...drafts.map(({ rung, prompt, text, reasons }): [string, string] => [
      `Model: ${rung}`,
      [prompt, `→ ${text}`, ...reasons.map(({ message }) => `Rejected: ${message}`)].join('\n'),
    ]),
    ['Error', error],
  ];
}

function renderCase(row: Row, change?: Change, before?: SavedCase): Markup {
  const { text, stance, kind, sources, links, retrieved, entities, reasons, trace } = row.result;
  const faults = faultsOf(row);
  const entries: [string, string | undefined][] = [
    ['Fails because', faults.join('; ')],
    ['Answer', text],
    ['Earlier', before && before.text !== text ? before.text : undefined],
    ['Stance', [stance, kind].filter(Boolean).join(', ')],
    ['About', entities?.join(', ')],
    ['Sources', sources?.join('\n')],
    ['Links', links?.join('\n')],
    ['Retrieved', retrieved?.join('\n')],
    ['Verifier', reasons?.map(({ message }) => message).join('\n')],
    ...(trace ? traceEntries(trace) : []),
  ];
  const result = verdictOf(row);
  return markup`<details${faults.length > 0 && markup` open`}>
<summary><b class="${result}">${result}</b> ${row.question} ${change && markup`<mark>${change}</mark>`}</summary>
<dl>${entries.map(([term, value]) => !!value && markup`<dt>${term}</dt><dd>${value}</dd>`)}</dl></details>\n`;
}

/** Renders a self-contained HTML page. Its `generator` meta tag stops Scout from importing it as content. */
export function renderReport(name: string, rows: Row[], run: SavedRun, earlier?: SavedRun): string {
  const { previous, removed } = pairCases(run, earlier);
  const cases = rows.map((row, at) => {
    const saved = run.cases[at] as SavedCase;
    const change = earlier && changeOf(saved, previous[at]);
    return { order: Number(saved.passed) * 2 + Number(!change), html: renderCase(row, change, previous[at]) };
  });
  cases.sort((a, b) => a.order - b.order);
  const failed = cases.filter(({ order }) => order < 2);
  const others = cases.filter(({ order }) => order >= 2);
  const results = rows.map(({ result }) => result);
  const judged = rows.map(verdictOf).filter((verdict) => verdict !== 'asked');
  const plots: [string, Bar[]][] = [
    ['Figures (↓: lower is better)', figureBars(run, earlier)],
    ['Stances', countBars(results.flatMap(({ stance }) => stance ?? []))],
    ['Who wrote the answer', countBars(results.flatMap(({ kind }) => kind ?? []))],
    [
      'Time to answer',
      results.some(({ ms }) => ms !== undefined) ? timeBars(results.flatMap(({ ms }) => ms ?? [])) : [],
    ],
  ];
  return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="generator" content="Scout report"><meta name="robots" content="noindex">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${name}: evaluation</title><style>${new Markup(STYLE)}</style></head>
<body><main><h1>${name}</h1>
<p>${judged.filter((verdict) => verdict === 'passed').length} of ${judged.length} passed on ${timeOf(run)}.
${earlier && `Since ${timeOf(earlier)}, which the ticks mark: ${describeChanges(run, earlier)}.`}</p>
<p>${describeModels(run)}${earlier?.models && describeModels(earlier) !== describeModels(run) && ` In the earlier run: ${describeModels(earlier)}`}</p>
${failed.length > 0 && markup`<h2>Failures</h2>${failed.map(({ html }) => html)}`}
<h2>Figures</h2>
<div class="plots">${plots.map(([title, bars]) => bars.length > 0 && barPlot(title, bars))}</div>
<dl class="meanings">${Object.keys(run.figures).map((figure) => markup`<dt>${figure}</dt><dd>${MEANINGS[figure]}</dd>`)}</dl>
${others.length > 0 && markup`<h2>Other cases</h2>${others.map(({ html }) => html)}`}
${removed.length > 0 && markup`<h2>Removed cases</h2><ul>${removed.map(({ question }) => markup`<li>${question}</li>`)}</ul>`}</main>
${new Markup(embedRun(run))}</body></html>
`.source;
}
