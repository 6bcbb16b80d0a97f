/** Compiles a site's outline and card, from what is found and what the owner has chosen. */
import { baseLanguage, type Language } from '../language/language.ts';
import { FACET_NAMES, type CardData, type FacetName } from '../language/locales/card-data.ts';
import { fold } from '../language/text/text.ts';
import { CardFinder, type Place } from './find-card.ts';
import { idOf, listSubjects, placeName } from './find-subjects.ts';
import type { Facet, OutlineData } from './outline-format.ts';
import type { Entity, Passage } from './schema.ts';
import type { CardChoices, Settings } from './settings.ts';
import type { Source } from './sources.ts';

/** The facets that only a person has, and those whose sections are one thing each. */
const PERSONAL = FACET_NAMES.slice(FACET_NAMES.indexOf('position')).filter((name) => name !== 'posts');
const LISTS: FacetName[] = ['offerings', 'experience', 'projects', 'posts'];

const CARD_WORDS: Record<string, (() => Promise<{ default: CardData }>) | undefined> = {
  de: () => import('../language/locales/de/card.ts'),
  es: () => import('../language/locales/es/card.ts'),
  fr: () => import('../language/locales/fr/card.ts'),
};

export async function loadCardWords({ code }: Language): Promise<CardData> {
  return (await (CARD_WORDS[baseLanguage(code)] ?? (() => import('../language/locales/en/card.ts')))()).default;
}

/** "Ann" gives "Annie" and "Anny", and "Rob" gives "Robbie". */
function petNames(aliases: string[], endings: string[]): string[] {
  const short = aliases.filter(({ length }) => length <= 4);
  return short.flatMap((name) => endings.flatMap((ending) => [name + ending, name + name.slice(-1) + ending]));
}

/** The facets that the owner has put in words of their own, as passages. An id has no space, and a part of the outline starts with a slash. */
export function cardPassages(card: CardChoices, { name: title }: Settings): Passage[] {
  return FACET_NAMES.flatMap((name) => {
    const text = card[name] ?? '';
    return /^[^/].*\s/s.test(text) ? { id: `card/${name}`, title, text } : [];
  });
}

/** The card as `scout.yaml` would have it, and the outline for the bundle. The owner's choices come before what is found, but for those that are `unknown`. */
export async function findOutline(
  passages: Source[],
  entities: Entity[],
  settings: Settings,
  chosen: CardChoices,
  language: Language,
): Promise<{ outline: OutlineData; card: CardChoices; unknown: FacetName[] }> {
  const words = await loadCardWords(language);
  const unknown: FacetName[] = [];
  const finder = new CardFinder(passages, settings, words, language);
  const persona = entities.find(({ id }) => id === settings.persona.subject);
  const isPerson = chosen.kind ? chosen.kind === 'person' : !!persona || finder.isPerson;
  const aliases = chosen.aliases ?? (isPerson ? finder.aliases : []);
  const card: CardChoices = { kind: isPerson ? 'person' : 'organisation', ...(aliases.length > 0 && { aliases }) };

  const places = new Map<FacetName, Place>();
  const facets = FACET_NAMES.flatMap((name): Facet[] => {
    const own = words.facets[name];
    const choice = chosen[name];
    if (
      !own ||
      choice === 'none' ||
      (!choice && (isPerson ? name === 'people' : PERSONAL.some((each) => each === name)))
    )
      return [];
    const number = passages.findIndex(({ id }) => id === choice || id === `card/${name}`);
    const node = number < 0 ? finder.nodes.find((each) => placeName(each) === choice) : finder.nodeAt(number);
    if (choice && !node) unknown.push(name);
    const found = finder.find(name, own);
    const place =
      node && (node.kind === 'folder' ? node !== found?.node : String(node.range) !== String(found?.node.range))
        ? { node }
        : found;
    if (place) {
      places.set(name, place);
      const [from, to] = place.node.range;
      card[name] = to === from + 1 && place.node.kind !== 'folder' ? passages[from]?.id : placeName(place.node);
      for (const child of LISTS.includes(name) ? place.node.children : []) {
        child.isItem = true;
        // A project's date does not make it a post.
        if (name !== 'posts') child.isDated = false;
      }
    }
    const subjects = name === 'description' && persona && !choice ? [persona.id] : place ? [idOf(place.node)] : [];
    const cues = [...own.cues, ...(isPerson ? (own.personalCues ?? []) : [])];
    const sections = finder.sectionsOf(name, own, place);
    // Even with no section for it, the contact is in the settings and the site's pages describe it.
    const isAnswered = subjects.length + sections.length > 0 || ['contact', 'description', 'offerings'].includes(name);
    return isAnswered || isPerson ? [{ name, cues, subjects, marked: place?.marked, sections }] : [];
  });

  const subjectsOf = (name: FacetName): string[] => facets.find((facet) => facet.name === name)?.subjects ?? [];
  const [strongest = []] = (['experience', 'projects', 'offerings'] as const)
    .map(subjectsOf)
    .filter(({ length }) => length);
  const description = facets.find(({ name }) => name === 'description');
  if (description)
    facets.push({
      ...description,
      name: 'brief',
      cues: words.brief,
      subjects: [...description.subjects, ...strongest],
    });
  const subjects = listSubjects(
    finder.nodes,
    [...places.values()].map(({ node }) => node),
    passages,
    language,
  );
  const isOwner = (alias: string): boolean => [settings.name, ...aliases].some((name) => fold(name) === fold(alias));
  for (const subject of subjects) subject.aliases = subject.aliases.filter((alias) => !isOwner(alias));
  const names = [...aliases, ...(isPerson ? petNames(aliases, words.diminutives) : [])];
  const { timezone } = chosen;
  return {
    card,
    unknown,
    outline: {
      subjects,
      card: {
        isPerson,
        aliases: names,
        timezone,
        passages: finder.own,
        facets,
        skills: isPerson ? words.skills : undefined,
      },
    },
  };
}
