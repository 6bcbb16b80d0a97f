import { Scout } from '../../engine/scout.ts';
import type { Knowledge } from '../../knowledge/knowledge.ts';
import { CASES_FORMAT, publicCases, type CaseFile } from '../../qualify/cases.ts';
import { CASES_FILE, PAGE_FILE } from '../../qualify/files.ts';
import template from '../../qualify/page.html?raw';
import { fillPage } from './page.ts';

/** The app's page on which anyone can qualify their own device. */
export async function qualificationFiles(knowledge: Knowledge): Promise<Map<string, string>> {
  const [{ settings }, scout] = [knowledge, new Scout(knowledge)];
  const cases: CaseFile = { format: CASES_FORMAT, conversations: await publicCases(scout) };
  const page = fillPage(template, { name: settings.name, language: settings.language });
  return new Map([
    [CASES_FILE, JSON.stringify(cases)],
    [PAGE_FILE, page],
  ]);
}
