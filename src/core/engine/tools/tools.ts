import type { ToolName } from '../../knowledge/settings.ts';
import type { Finding, ToolRequest, Tool } from '../decide/finding.ts';
import { clarify, decide, exactQuestion } from '../decide/outcome.ts';
import { attribute } from './attribute.ts';
import { closedList } from './closed-list.ts';
import { compare } from './compare.ts';
import { correction } from './correction.ts';
import { brief, earlierJob, goOn } from './describe.ts';
import { evidence } from './evidence.ts';
import { gather, get, ofDescribed, total } from './get.ts';
import { hours } from './hours.ts';
import { list } from './list.ts';
import { nearestFacet, premise, profile } from './profile.ts';

/** Tried in order, most specific first. The name is the one by which `scout.yaml` allows the tool. */
const TOOLS: [ToolName, Tool][] = [
  ['search', correction],
  ['search', exactQuestion],
  ['search', goOn],
  ['get', earlierJob],
  ['compare', compare],
  ['get', total],
  ['get', hours],
  ['list', list],
  ['get', closedList],
  ['evidence', gather],
  ['profile', profile],
  ['evidence', evidence],
  ['brief', brief],
  ['get', get],
  ['get', ofDescribed],
  ['get', attribute],
  ['get', premise],
];

/** Runs the first tool that the question is for. Search answers the rest. */
export async function runTool(request: ToolRequest): Promise<Finding> {
  const { knowledge, interpretation } = request;
  const { subjects, ambiguous } = interpretation;
  const allowed = knowledge.settings.tools;
  for (const [name, tool] of TOOLS) {
    const finding = allowed.includes(name) ? await tool(request) : undefined;
    if (finding) return { cause: name, ...finding };
  }
  const { terms } = request.search.searched;
  if (terms.length === 0 || (ambiguous && terms.every(({ light }) => light))) return clarify(ambiguous ? subjects : []);
  if (!allowed.includes('search')) return { stance: 'unknown', subjects, statements: [] };
  const finding = await decide(request);
  return (allowed.includes('profile') && (await nearestFacet(finding, request))) || finding;
}
