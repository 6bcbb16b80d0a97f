/** The site's card in `scout.yaml`: written there once, for the owner to edit. */
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { Scout } from '../../core/engine/scout.ts';
import { SETTINGS_FILE } from '../../core/knowledge/compile.ts';
import { findOutline, loadCardWords } from '../../core/knowledge/find-outline.ts';
import { openKnowledge, type Knowledge } from '../../core/knowledge/knowledge.ts';
import type { Fault } from '../../core/knowledge/package-error.ts';
import { baseLanguage } from '../../core/language/language.ts';
import { fill } from '../../core/language/text/text.ts';
import { writeAtomically } from '../files/files.ts';
import { SUGGESTIONS_HINT } from '../import/start-package.ts';
import { loadPackage, type LoadedPackage } from './load-package.ts';

const MAX_SUGGESTIONS = 4;
const SUGGESTED_LANGUAGES = ['en', 'de', 'es', 'fr'];
const HEADER = `# Where your site answers what every visitor asks. Each is a passage's id, a /page#Heading, your own words, or none.\n`;
const TIMEZONE_HINT = '  # timezone: Europe/London # for "are you open now?"\n';

function cardOf(
  { build }: LoadedPackage,
  { sources, entities, settings, language }: Knowledge,
): ReturnType<typeof findOutline> {
  return findOutline(
    sources.filter(({ role }) => role === 'passage'),
    entities,
    settings,
    build.card,
    language,
  );
}

/** Adds the card to a new package's settings, with suggested questions that Scout answers. Resolves to what to tell the owner. */
export async function writeCard(folder: string): Promise<string> {
  const loaded = await loadPackage(folder);
  const knowledge = await openKnowledge(loaded.bundle);
  const { card } = await cardOf(loaded, knowledge);
  const { kind = 'organisation', aliases, ...facets } = card;
  const { language, settings } = knowledge;

  const suggestions: string[] = [];
  const proposed = SUGGESTED_LANGUAGES.includes(baseLanguage(language.code))
    ? (await loadCardWords(language)).suggestions[kind]
    : [];
  for (const [facet, template] of proposed) {
    const question = fill(template, { name: kind === 'person' ? (aliases?.[0] ?? settings.name) : settings.name });
    if (card[facet] && (await new Scout(knowledge).plan(question)).contract.stance === 'stated')
      suggestions.push(question);
  }

  // A server's clock is usually set to UTC, which says nothing of where the site is.
  const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();
  const timezone = card.hours && timeZone?.includes('/') && !timeZone.startsWith('Etc/') ? timeZone : undefined;
  const path = join(folder, SETTINGS_FILE);
  const suggested =
    suggestions.length > 0 ? stringify({ suggestions: suggestions.slice(0, MAX_SUGGESTIONS) }) : SUGGESTIONS_HINT;
  // The current job is left to each build, since today's will stay in the CV when it is over.
  const written =
    stringify({ card: { ...card, position: undefined, timezone } }, { lineWidth: 0 }) +
    (card.hours && !timezone ? TIMEZONE_HINT : '');
  await writeAtomically(
    path,
    `${(await readFile(path, 'utf8')).replace(SUGGESTIONS_HINT, () => suggested)}\n${HEADER}${written}`,
  );
  const found = Object.keys(facets).join(', ') || 'nothing yet';
  return `The site is taken to be ${kind === 'person' ? 'a person’s' : 'an organisation’s'}, and its card has: ${found}. Check "card" in ${path}.`;
}

/** The entries of the card that name nothing in the package. */
export async function unknownCardEntries(loaded: LoadedPackage, knowledge: Knowledge): Promise<Fault[]> {
  const { unknown, card } = await cardOf(loaded, knowledge);
  return unknown.map((name) =>
    loaded.settingsFile.fault(
      ['card', name],
      `"${loaded.build.card[name]}" is no passage, page or section, so ${card[name] ? `"${card[name]}" is used` : 'it is ignored'}`,
    ),
  );
}
