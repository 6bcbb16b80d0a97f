import { join } from 'node:path';
import { Scout } from '../../engine/scout.ts';
import { openKnowledge } from '../../knowledge/knowledge.ts';
import { CASES_FILE, CASES_FORMAT, PAGE_FILE, publicCases, type CaseFile } from '../../qualify/cases.ts';
import template from '../../qualify/page.html?raw';
import type { Compiled } from './compile.ts';
import { writeWhole } from './folder.ts';
import { fillPage } from './page.ts';

/** The app's page on which anyone can qualify their own device. */
export async function writeQualification(site: string, { settings, bundle }: Compiled): Promise<void> {
  const scout = new Scout(await openKnowledge(JSON.parse(bundle.json)));
  const cases: CaseFile = { format: CASES_FORMAT, conversations: await publicCases(scout) };
  await writeWhole(join(site, CASES_FILE), JSON.stringify(cases));
  await writeWhole(join(site, PAGE_FILE), fillPage(template, { name: settings.name, language: settings.language }));
}
