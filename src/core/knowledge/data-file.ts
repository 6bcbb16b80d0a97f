import { isMap, isNode, isScalar, LineCounter, parseDocument, visit, YAMLParseError, type Document } from 'yaml';
import type { z } from 'zod';
import { shorten } from '../language/text/text.ts';
import { PackageError, refuse, type Fault } from './package-error.ts';

export interface PackageFile {
  /** Relative to the package's folder, with forward slashes. */
  path: string;
  text: string;
}

const MAX_DEPTH = 100;
const MAX_QUOTED_CHARS = 50;

type Path = readonly PropertyKey[];

/** A YAML or JSON file that can say on which line a value stands. */
export class DataFile {
  private readonly lines = new LineCounter();
  private parsed?: Document;
  private value?: unknown;

  constructor(private readonly file: PackageFile) {}

  /** The keys at the top of the file, or a PackageError. */
  get keys(): string[] {
    return Object.keys((this.value ??= this.data()) ?? {});
  }

  /** The file's data in the schema's shape, or a PackageError. */
  read<Schema extends z.ZodType>(schema: Schema): z.output<Schema> {
    const result = schema.safeParse((this.value ??= this.data()) || {});
    if (result.success) return result.data;
    throw new PackageError(
      result.error.issues.flatMap((issue) =>
        issue.code === 'unrecognized_keys'
          ? issue.keys.map((key) => this.fault([...issue.path, key], `unknown key "${key}"`))
          : [this.fault(issue.path, `${describe(issue.path)} ${issue.message.replace(/^Invalid \w+: /, '')}`)],
      ),
    );
  }

  fault(path: Path, cause: string): Fault {
    return { file: this.file.path, line: this.lineOf(path), cause };
  }

  private data(): unknown {
    checkDepth(this.file);
    // JSON is YAML too, but a large file parses a hundred times faster as JSON.
    const isJson = this.file.path.toLowerCase().endsWith('.json');
    try {
      if (isJson) return JSON.parse(this.file.text);
      // This document is not kept, since it takes forty times the file's size in memory.
      const document = parse(this.file.text);
      const [first] = document.errors;
      if (first) throw first;
      return document.toJS();
    } catch (error) {
      const { message } = error as Error;
      // JSON's errors do not always say where they are.
      const found = Number(/position (\d+)/.exec(message)?.[1] ?? this.document.errors[0]?.pos[0] ?? NaN);
      const opened = isJson ? undefined : this.unclosedQuote(found);
      const offset = opened ?? found;
      const reason = `cannot be read: ${opened === undefined ? message.replace(/\s+/g, ' ') : 'a quotation mark is not closed'}`;
      if (Number.isNaN(offset)) return refuse(this.file.path, reason);
      const before = this.file.text.slice(0, offset).split('\n');
      const written = shorten(this.file.text.split('\n', before.length).at(-1)?.trim() ?? '', MAX_QUOTED_CHARS);
      return refuse(this.file.path, reason + (written && `, at: ${written}`), before.length);
    }
  }

  /** The offset of an unclosed quotation mark that caused the error. The parser reports only where the string ended. */
  private unclosedQuote(error: number): number | undefined {
    const lineAt = (offset: number): number => this.lines.linePos(offset).line;
    let opened: number | undefined;
    visit(this.document, {
      Scalar: (_, { type, range }) => {
        const [from = 0, to = 0] = range ?? [];
        const reaches = from <= error && lineAt(error) <= lineAt(to) + 1;
        const isOpen = lineAt(from) < lineAt(to) || this.file.text[to - 1] !== this.file.text[from];
        if (type?.startsWith('QUOTE') && reaches && isOpen) opened ??= from;
      },
    });
    return opened;
  }

  private get document(): Document {
    return (this.parsed ??= parse(this.file.text, this.lines));
  }

  private lineOf(path: Path): number {
    if (path.length === 0) return 1;
    const parent = this.document.getIn(path.slice(0, -1), true);
    const node = isMap(parent)
      ? parent.items.find(({ key }) => isScalar(key) && key.value === path.at(-1))?.key
      : this.document.getIn(path, true);
    return isNode(node) && node.range ? this.lines.linePos(node.range[0]).line : this.lineOf(path.slice(0, -1));
  }
}

/** The failsafe schema keeps every value as written: 1.50 keeps its zero, and 007 stays 007. */
function parse(text: string, lineCounter?: LineCounter): Document {
  const document = parseDocument(text, {
    schema: 'failsafe',
    lineCounter,
    merge: true,
    prettyErrors: false,
    logLevel: 'error',
    // The parser's own check is quadratic, and an import's record has a key for each entry.
    uniqueKeys: false,
  });
  visit(document, {
    Map: (_, { items }) => {
      const seen = new Set<unknown>();
      for (const { value, range } of items.map(({ key }) => key).filter(isScalar)) {
        const at = range?.[0] ?? 0;
        if (seen.has(value))
          document.errors.push(new YAMLParseError([at, at], 'DUPLICATE_KEY', 'Map keys must be unique'));
        seen.add(value);
      }
    },
  });
  return document;
}

function describe(path: Path): string {
  const key = path.findLast((step) => typeof step === 'string');
  return key === undefined ? 'the file:' : `"${key}"`;
}

/** Rejects very deep nesting up front, since the YAML parser is slow to fail on it. */
function checkDepth({ path, text }: PackageFile): void {
  const deep = text.search(new RegExp(`(?:(?:[[{]|"?\\w{1,40}"?: ?[[{]|- )\\s{0,200}){${MAX_DEPTH}}`));
  if (deep >= 0) refuse(path, `nests more than ${MAX_DEPTH} levels deep`, text.slice(0, deep).split('\n').length);
}
