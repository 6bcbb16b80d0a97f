import { Scout } from '../../engine/scout.ts';
import { openKnowledge } from '../../knowledge/knowledge.ts';
import { CASES_FORMAT, publicCases, type CaseFile } from '../../qualify/cases.ts';
import { CASES_FILE, PAGE_FILE } from '../../qualify/files.ts';
import template from '../../qualify/page.html?raw';
import type { Compiled } from './compile.ts';
import { fillPage } from './page.ts';

/** The app's page on which anyone can qualify their own device. */
export async function qualificationFiles({ settings, bundle }: Compiled): Promise<Map<string, string>> {
  const scout = new Scout(await openKnowledge(JSON.parse(bundle.json)));
  const cases: CaseFile = { format: CASES_FORMAT, conversations: await publicCases(scout) };
  const page = fillPage(template, { name: settings.name, language: settings.language });
  return new Map([
    [CASES_FILE, JSON.stringify(cases)],
    [PAGE_FILE, page],
  ]);
}
