import type { Page } from '@playwright/test';
import type { ScoutAssistant } from '../../src/browser/element/index.ts';
import { shows } from '../../src/core/cases/expectations.ts';
import { spread } from '../../src/core/cases/public-cases.ts';
import type { Answer } from '../../src/core/engine/types/answer.ts';
import { openScout } from '../../src/owner/package/open-scout.ts';
import { median, type Result } from '../answers.ts';
import { SLOW_LINK } from '../host.ts';
import { sectionsOf } from '../peers/pages.ts';
import { installPeers, oramaHybrid, PEERS, writePage } from '../peers/peers.ts';
import type { Job, Rig } from '../rig.ts';

/** Returns the texts of a question's first three results. */
type Find = (question: string) => Promise<string[]>;
type Figures = Result['figures'];

/** Scout's results are its answer, or else the sections that it lists. It shows no second result beside an answer. */
const resultsOf = ({ stance, text, related = [] }: Answer): string[] =>
  stance === 'unknown' ? related.map((each) => each.text) : [text];

async function quality({ expected }: Job, find: Find): Promise<Figures> {
  const ranks: number[] = [];
  for (const [question, groups] of expected)
    ranks.push((await find(question)).findIndex((text) => shows(text, groups)));
  const share = (within: number): number => (100 * ranks.filter((at) => at >= 0 && at < within).length) / ranks.length;
  return { 'first, %': share(1), 'first three, %': share(3) };
}

/** Measures the bytes and time from requesting the page to the first result, each time with an empty cache. */
async function firstResult(
  job: Job,
  rig: Rig,
  site: string,
  page: string,
  ask: (page: Page, question: string) => Promise<unknown>,
): Promise<Figures> {
  const { host, url } = await rig.host(site);
  const browser = (await rig.open('about:blank')).context().browser();
  if (!browser) throw new Error('Chromium did not start.');
  const visit = async (question: string): Promise<[bytes: number, ms: number]> => {
    const tab = await browser.newPage();
    const before = host.bytes;
    const startedAt = performance.now();
    await tab.goto(url + page);
    await ask(tab, question);
    const measured: [number, number] = [host.bytes - before, performance.now() - startedAt];
    await tab.close();
    return measured;
  };
  const questions = spread(job.questions, job.count ?? 7).map(({ question }) => question);
  // This visit is not counted: it makes the server compress and cache its files.
  await visit(questions[0] ?? '');
  host.link = SLOW_LINK;
  const visits = [];
  for (const question of questions) visits.push(await visit(question));
  return {
    'median kB': median(visits.map(([bytes]) => bytes / 1000)),
    'median ms': median(visits.map(([, ms]) => ms)),
  };
}

async function timed<Value>(work: () => Promise<Value>): Promise<[Value, Figures]> {
  const startedAt = performance.now();
  return [await work(), { 'build, s': (performance.now() - startedAt) / 1000 }];
}

/** Compares Scout with site-search libraries (the "peers"), on the same sections and questions. */
export async function peers(job: Job, rig: Rig): Promise<Result> {
  await installPeers();
  const figures: Figures = {};
  const record = (name: string, ...all: Figures[]): void => {
    for (const [figure, value] of all.flatMap(Object.entries)) figures[`${name}: ${figure}`] = value as number;
  };
  const scout = await openScout(job.folder, {});
  const askScout: Find = async (question) => resultsOf((await scout.ask(question)).answer);
  const sections = sectionsOf(scout.knowledge);
  const textsOf = (ids: number[]): string[] => ids.map((id) => `${sections[id]?.title}\n${sections[id]?.text}`);

  const encoder = scout.semantics?.encoder;
  if (encoder) {
    record('Scout, search models', await quality(job, askScout));
    const hybrid = await oramaHybrid(sections, async (text) => [...((await encoder.encode([text]))[0] ?? [])]);
    record('Orama, hybrid', await quality(job, async (question) => textsOf(await hybrid(question))));
  }
  scout.semantics = undefined;
  const [built, buildTime] = await timed(() => rig.site(job));
  const askElement = (page: Page, question: string): Promise<unknown> =>
    page.locator('scout-assistant').evaluate((element: ScoutAssistant, text) => element.ask(text), question);
  record(
    'Scout',
    await quality(job, askScout),
    await firstResult(job, rig, built, 'scout.html', askElement),
    buildTime,
  );

  const askPeer = (page: Page, question: string): Promise<number[]> =>
    page.evaluate(`find(${JSON.stringify(question)})`);
  for (const [name, peer] of Object.entries(PEERS)) {
    const site = await rig.folder();
    const [, indexTime] = await timed(() => peer.index(sections, site, job.bundle.settings.language));
    await writePage(peer, site);
    const page = await rig.open(`${(await rig.host(site)).url}peer.html`);
    const found = await quality(job, async (question) => textsOf(await askPeer(page, question)));
    record(name, found, await firstResult(job, rig, site, 'peer.html', askPeer), indexTime);
  }
  return { figures: { questions: job.expected.size, ...figures } };
}
