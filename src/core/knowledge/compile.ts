import { baseLanguage, loadLanguage, type Language } from '../language/language.ts';
import { unique } from '../language/text/text.ts';
import { joinedStem, readWords, type Word } from '../language/words.ts';
import { buildIndex } from './bm25.ts';
import { BUNDLE_FORMAT, type Bundle, type CompiledPassage } from './bundle.ts';
import { DataFile, type PackageFile } from './data-file.ts';
import { cardPassages, findOutline } from './find-outline.ts';
import { readMarkdown } from './markdown.ts';
import { PackageError, readEach } from './package-error.ts';
import { concealTopic } from './private-topics.ts';
import { referenceFaults, type Content } from './references.ts';
import { contentSchema, settingsSchema, type Entity, type Passage } from './schema.ts';
import { readSegments } from './segments.ts';
import { ENGLISH_MODELS, type BuildSettings, type Settings } from './settings.ts';
import { blocksOf, listSources, type Source } from './sources.ts';
import { cutsOf, listUnits } from './units.ts';
import { termsOf, viewsOf } from './views.ts';

export const SETTINGS_FILE = 'scout.yaml';

export function readSettings(file: PackageFile): { settings: Settings } & BuildSettings {
  const {
    exclude,
    include,
    public: published,
    base,
    card,
    models,
    ...rest
  } = new DataFile(file).read(settingsSchema.transform(withoutFormat));
  const isEnglish = baseLanguage(rest.language) === 'en';
  const chosen = (name?: string): string | undefined => (name === 'none' ? undefined : name);
  const encoder = chosen(models.encoder ?? (isEnglish ? ENGLISH_MODELS.encoder : undefined));
  const named = chosen(models.reranker ?? ENGLISH_MODELS.reranker);
  // The reranker orders what the encoder proposes, and the default one reads only English.
  const reranker = encoder && (isEnglish || named !== ENGLISH_MODELS.reranker) ? named : undefined;
  const settings = { ...rest, models: { ...models, encoder, reranker } };
  return { settings, exclude, include, public: published, base, card };
}

function withoutFormat<Parsed extends { format?: string }>(parsed: Parsed): Omit<Parsed, 'format'> {
  delete parsed.format;
  return parsed;
}

function withDefaults(settings: Settings, contents: Content[]): Settings {
  const [defaults, another] = contents.flatMap((content) => content.defaults ?? []);
  if (!defaults) return settings;
  const { persona, strengths } = settings;
  // Several CVs describe a team, so no one person is the site's subject.
  const subject = persona.subject ?? (another ? undefined : defaults.subject);
  return {
    ...settings,
    persona: { ...persona, subject },
    strengths: strengths.length > 0 ? strengths : defaults.strengths,
  };
}

function indexSources(sources: Source[], entities: Entity[], language: Language): Pick<Bundle, 'index' | 'vocabulary'> {
  const counts = new Map<string, number>();
  const compounds = new Set<string>();
  const note = (words: Word[]): void =>
    words.forEach((word, at) => {
      if (word.stop) return;
      compounds.add(word.stem);
      if (words[at + 1]?.before === '-') compounds.add(joinedStem(word, words[at + 1], language) ?? word.stem);
      if (/^(\p{L}{3,}|\p{sc=Hangul}{2})$/u.test(word.norm)) counts.set(word.norm, (counts.get(word.norm) ?? 0) + 1);
    });
  // Which adjacent words form a compound ("check in", "check-in") is known only after every unit is read. Until then
  // only the joined stems are kept, since the words would take several times the memory.
  const units = listUnits(sources).map((unit) => {
    const { titles, body, context } = viewsOf(unit, language);
    const views = [...titles, context, ...body];
    views.forEach(note);
    const pairs: string[] = [];
    const keepForLater = (stem: string): boolean => {
      pairs.push(stem);
      return false;
    };
    const terms = views.flatMap((words) => termsOf(words, language, keepForLater));
    return { terms, pairs };
  });
  for (const { name, type, aliases } of entities)
    for (const text of [name, type ?? [], aliases ?? []].flat()) note(readWords(text, language));
  return {
    index: buildIndex(units.map(({ terms, pairs }) => terms.concat(pairs.filter((stem) => compounds.has(stem))))),
    vocabulary: [...counts].sort((a, b) => b[1] - a[1]).map(([word]) => word),
  };
}

/** Returns an empty list if the passage has no text. */
function compilePassage(passage: Passage, isPlain: boolean, language: Language): CompiledPassage[] {
  const blocks = isPlain ? undefined : readMarkdown(passage.text);
  const segments = readSegments(blocksOf({ text: passage.text, blocks }), language);
  const cuts = cutsOf(segments);
  return segments.length > 0 ? [{ ...passage, ...(blocks && { blocks }), ...(cuts.length > 0 && { cuts }) }] : [];
}

/** Compiles `scout.yaml` and the content files, or throws a PackageError. */
export async function compile(settingsFile: PackageFile, contentFiles: PackageFile[]): Promise<Bundle> {
  const contents = await readEach(contentFiles, (each) => {
    const file = new DataFile(each);
    return { file, ...file.read(contentSchema) };
  });
  return compileContents(settingsFile, contents);
}

export async function compileContents(settingsFile: PackageFile, contents: Content[]): Promise<Bundle> {
  const { settings: written, card } = readSettings(settingsFile);
  const settings = withDefaults(written, contents);
  const faults = referenceFaults(contents, settings, new DataFile(settingsFile));
  if (faults.length > 0) throw new PackageError(faults);

  const language = await loadLanguage(settings.language);
  settings.private = settings.private.map((topic) => concealTopic(topic, language));
  const entities = contents.flatMap((content) => content.entities);
  const passages = contents.flatMap(({ passages: own, plain = false }) =>
    own.flatMap((passage) => compilePassage(passage, plain, language)),
  );
  passages.push(...cardPassages(card, settings).flatMap((passage) => compilePassage(passage, false, language)));
  const sources = listSources(entities, passages, language);
  const { outline } = await findOutline(
    sources.slice(sources.length - passages.length),
    entities,
    settings,
    card,
    language,
  );
  // An import takes a table or a sheet whole. What is written by hand beside a site may be a part of what the site has.
  const handWritten = contents.some(({ isImported }) => isImported)
    ? contents.filter(({ isImported }) => !isImported)
    : [];
  const partial = unique(handWritten.flatMap((content) => content.entities.map(({ type = '' }) => type)));
  if (partial.length > 0) settings.partial = partial;
  return { format: BUNDLE_FORMAT, settings, entities, passages, outline, ...indexSources(sources, entities, language) };
}
