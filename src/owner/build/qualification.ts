import { CASES_FORMAT, publicCases, type CaseFile } from '../../core/cases/public-cases.ts';
import { Scout } from '../../core/engine/scout.ts';
import type { Knowledge } from '../../core/knowledge/knowledge.ts';
import { CASES_FILE, PAGE_FILE } from '../../core/site/qualification-files.ts';
import { fillPage } from './page.ts';
import template from './qualification.html?raw';

/** The files of the page on which anyone can test Scout on their own device: its HTML and its cases. */
export async function qualificationFiles(knowledge: Knowledge): Promise<Map<string, string>> {
  const [{ settings }, scout] = [knowledge, new Scout(knowledge)];
  const cases: CaseFile = { format: CASES_FORMAT, conversations: await publicCases(scout) };
  const page = fillPage(template, { name: settings.name, language: settings.language });
  return new Map([
    [CASES_FILE, JSON.stringify(cases)],
    [PAGE_FILE, page],
  ]);
}
