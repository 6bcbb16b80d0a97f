import type { DataFile } from '../../../core/knowledge/data-file.ts';
import { escapeMarkdown } from '../../../core/knowledge/markdown.ts';
import { fill, unique } from '../../../core/language/text/text.ts';
import { RESUME } from '../document/keywords.ts';
import type { Reading, Records } from '../document/reading.ts';
import { asSentence, digest, idMaker, pack, slug } from '../document/text.ts';
import type { Cv } from '../records/cv.ts';
import { resumeSchema, type Entry, type Resume } from './resume-schema.ts';

const { events, keys, sentences, strengths, titles, types } = RESUME;

type Facts = Partial<Record<keyof typeof keys, string | string[]>>;
type Section = 'work' | 'volunteer' | 'education' | 'projects' | 'awards' | 'certificates' | 'publications' | 'skills';

/** An entry as an entity. `sentence` relates it to the person. */
interface EntityDraft {
  type: string;
  strength?: string;
  sentence?: string;
  facts: Facts;
}

const LONGEST_HIGHLIGHTS = 300;
const monthFormat = new Intl.DateTimeFormat('en', { month: 'long', year: 'numeric', timeZone: 'UTC' });

function month(date: string): string {
  const [, year, number] = /^(\d{4})-(0[1-9]|1[0-2])\b/.exec(date) ?? [];
  return year ? monthFormat.format(Date.UTC(Number(year), Number(number) - 1)) : date;
}

function datesOf({ startDate, endDate }: Entry): string {
  const start = month(startDate);
  const end = month(endDate);
  if (!start) return end && fill(sentences.until, { end });
  return fill(!end ? sentences.since : start === end ? sentences.during : sentences.between, { start, end });
}

function eventsOf(section: Section, { startDate, endDate }: Entry): string[] | undefined {
  const { start = [], end = [] } = events[section] ?? {};
  const dated = [...(startDate ? start : []), ...(endDate ? end : [])];
  return dated.length > 0 ? dated : undefined;
}

/** Fills a template. A part in square brackets is left out when its value is empty. */
function fillTemplate(template: string, values: Record<string, string | string[] | undefined>): string {
  const written = Object.fromEntries(
    Object.entries(values).map(([key, value]) => [key, [value ?? []].flat().join(', ')]),
  );
  const kept = template.replace(/\[([^\]]*\{(\w+)\}[^\]]*)\]/g, (_, part: string, key: string) =>
    written[key] ? part : '',
  );
  return fill(kept, written);
}

function withStrength(strength: string, sentence: string, facts: Facts): EntityDraft {
  return { type: strength, strength, sentence, facts };
}

const SECTIONS: Record<Section, (entry: Entry) => EntityDraft> = {
  work: (entry) =>
    withStrength(
      RESUME.intern.test(entry.position) ? strengths.internship : strengths.job,
      entry.startDate && !entry.endDate ? sentences.works : sentences.worked,
      { role: entry.position, dates: datesOf(entry), location: entry.location, technologies: entry.keywords },
    ),
  volunteer: (entry) =>
    withStrength(strengths.volunteering, sentences.volunteer, { role: entry.position, dates: datesOf(entry) }),
  education: (entry) =>
    withStrength(strengths.education, sentences.education, {
      degree: entry.studyType,
      field: entry.area,
      dates: datesOf(entry),
      score: entry.score || entry.gpa,
      courses: entry.courses,
    }),
  projects: (entry) =>
    withStrength(strengths.project, sentences.projects, {
      technologies: entry.keywords,
      role: entry.roles,
      dates: datesOf(entry),
      organisation: entry.entity,
    }),
  awards: (entry) => ({
    type: types.award,
    sentence: sentences.awards,
    facts: { issuer: entry.awarder, date: month(entry.date) },
  }),
  certificates: (entry) => ({
    type: types.certificate,
    sentence: sentences.certificates,
    facts: { issuer: entry.issuer, date: month(entry.date) },
  }),
  publications: (entry) => ({
    type: types.publication,
    sentence: sentences.publications,
    facts: { publisher: entry.publisher, date: month(entry.releaseDate) },
  }),
  skills: (entry) => ({
    type: types.skill,
    strength: strengths.skill,
    facts: { level: entry.level, covers: entry.keywords },
  }),
};

function nameOf(entry: Entry): string {
  return entry.name || entry.company || entry.organization || entry.institution || entry.title || entry.position;
}

function withDetail(name: string, ...details: string[]): string {
  const detail = details.filter(Boolean).join(', ');
  return name && detail ? `${name} (${detail})` : name || detail;
}

function written(facts: Facts, more: [string, string][] = []): Record<string, string[]> {
  const named = Object.entries(facts).map(([key, value]) => [keys[key as keyof Facts], value] as const);
  const lists = [...named, ...more].map(([key, value]) => [key, [value].flat().filter(Boolean)] as const);
  return Object.fromEntries(lists.filter(([key, values]) => key && values.length > 0));
}

/** The street address is left out, since the bundle is public. */
function personFacts({ basics, skills, languages, interests }: Resume): Record<string, string[]> {
  const { city, region, countryCode } = basics.location;
  const facts = {
    occupation: basics.label,
    location: [city, region, countryCode].filter(Boolean).join(', '),
    skills: skills.map(({ name, level, keywords }) =>
      withDetail(name, [level, keywords.join(', ')].filter(Boolean).join(': ')),
    ),
    email: basics.email,
    phone: basics.phone,
    website: basics.url || basics.website,
    languages: languages.map(({ language, fluency }) => withDetail(language, fluency)),
    interests: interests.map(({ name, keywords }) => withDetail(name, ...keywords)),
  };
  return written(
    facts,
    basics.profiles.map(({ network, username, url }) => [network, withDetail(username, url)]),
  );
}

export function readResume(file: DataFile): Reading {
  return toReading(file.read(resumeSchema), (...path) => file.fault(path, '').line);
}

/** The jobs of a CV that is a page, linked to that page. */
export function readJobs({ basics, work }: Cv, url?: string): Reading {
  return toReading(resumeSchema.parse({ basics, work: work.map((job) => ({ ...job, url })) }), () => 1);
}

function toReading(resume: Resume, lineOf: (...path: PropertyKey[]) => number): Reading {
  const { name: person, summary } = resume.basics;
  const subject = slug(person);
  const home = resume.basics.url || resume.basics.website || undefined;
  const records: Records = { entities: [], passages: [] };
  const entityId = idMaker();
  const passageId = idMaker();
  const addPassage = (about: string, title: string, text: string, line: number, phrasings?: string[]): void => {
    const id = passageId(`${about}/${slug(title)}-${digest(text.split(' ', 4).join(' '), 4)}`, text);
    records.passages.push({ id, about, title, phrasings, text: escapeMarkdown(asSentence(text)), line });
  };

  const words = person.split(' ');
  const aliases = words.length > 1 ? unique([words[0] ?? '', words.at(-1) ?? '']) : undefined;
  const id = entityId(subject, person);
  records.entities.push({
    id,
    name: person,
    type: types.person,
    aliases,
    url: home,
    facts: personFacts(resume),
    line: lineOf('basics'),
  });
  if (summary) addPassage(subject, titles.summary, summary, lineOf('basics', 'summary'));

  for (const section of Object.keys(SECTIONS) as Section[]) {
    resume[section].forEach((entry, at) => {
      const plainName = nameOf(entry);
      const line = lineOf(section, at);
      if (!plainName) return;
      const { type, strength, sentence, facts } = SECTIONS[section](entry);
      // Two roles at one employer are two entities that share an alias.
      const isShared = resume[section].some((other) => other !== entry && nameOf(other) === plainName);
      const name = isShared ? withDetail(plainName, entry.position || entry.studyType || datesOf(entry)) : plainName;
      const id = entityId(`${slug(type)}-${slug(name)}`, JSON.stringify(facts));
      const url = entry.url || entry.website || home;
      records.entities.push({
        id,
        name,
        type,
        aliases: isShared ? [plainName] : undefined,
        url,
        strength,
        facts: written(facts),
        line,
      });

      const overview = [entry.description, entry.summary].filter(Boolean).map(asSentence).join(' ');
      const withName = (text: string): string =>
        text.includes(plainName) ? text : fillTemplate(sentences.about, { name: plainName, text });
      // An entity's first passage is the one that describes it.
      if (overview) addPassage(id, titles.overview, withName(overview), line);
      if (sentence && section !== 'skills')
        addPassage(
          id,
          titles[section],
          fillTemplate(sentence, { ...facts, person, name: plainName }),
          line,
          eventsOf(section, entry),
        );
      for (const run of pack(entry.highlights, LONGEST_HIGHLIGHTS)) {
        addPassage(id, titles.highlights, withName(run.map((text) => text.replace(/\.$/, '')).join('; ')), line);
      }
    });
  }
  // These are edges of the graph, by which the verifier knows who worked where.
  const employers = records.entities.filter(({ type }) => type === strengths.job || type === strengths.internship);
  Object.assign(records.entities[0]?.facts ?? {}, written({ employers: employers.map(({ name }) => name) }));
  resume.references.forEach(({ name, reference: text }, at) => {
    if (text)
      addPassage(
        subject,
        titles.references,
        fillTemplate(sentences.references, { name, text }),
        lineOf('references', at),
      );
  });
  return { records, siteName: person, defaults: { subject, strengths: Object.values(strengths) } };
}
