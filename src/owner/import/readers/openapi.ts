/** An OpenAPI description, version 2 or 3. Its labels are English, as those of the viewers that show it are. */
import { unescape } from 'node:querystring';
import { z } from 'zod';
import type { DataFile } from '../../../core/knowledge/data-file.ts';
import { PackageError } from '../../../core/knowledge/package-error.ts';
import { unique } from '../../../core/language/text/text.ts';
import { entriesOf, isObject, objectsIn, textIn, type Data } from '../document/data.ts';
import type { LeaveOut } from '../document/omissions.ts';
import type { Block, Paragraph, Reading } from '../document/reading.ts';
import { markdownBlocks } from './markdown.ts';

const METHODS = ['get', 'put', 'post', 'delete', 'options', 'head', 'patch', 'trace', 'query'];
/** References and `allOf` may run in a circle. */
const MAX_STEPS = 5;
const line = 1;

const isOn = (value: unknown): boolean => /^true$/i.test(textIn(value));
/** The extensions by which viewers hide a part. */
const isShown = (part: Data): boolean => !['x-internal', 'x-hidden', 'x-scalar-ignore'].some((key) => isOn(part[key]));
const heading = (level: number, text: string): Block => ({ kind: 'heading', level, text, line });

function labelled(label: string, items: Block[][]): Block[] {
  return items.length > 0
    ? [
        { kind: 'paragraph', text: `${label}:`, line },
        { kind: 'list', items, line },
      ]
    : [];
}

/** A name and its description share a paragraph, so that no excerpt has one without the other. */
function described(name: string, details: string[], [first, ...rest]: Block[]): Block[] {
  const detail = details.filter(Boolean).join(', ');
  const lead = detail ? `${name} (${detail})` : name;
  const named: Paragraph = { kind: 'paragraph', text: lead, spans: [{ from: 0, to: name.length, code: true }], line };
  if (first?.kind !== 'paragraph') return [named, ...(first ? [first] : []), ...rest];
  const shift = `${lead}: `.length;
  const spans = (first.spans ?? []).map((span) => ({ ...span, from: span.from + shift, to: span.to + shift }));
  return [{ ...named, text: `${lead}: ${first.text}`, spans: [...(named.spans ?? []), ...spans] }, ...rest];
}

class ApiReader {
  constructor(
    private readonly api: Data,
    private readonly path: string,
    private readonly leaveOut: LeaveOut,
  ) {}

  read(): Reading {
    const { api } = this;
    const info = this.resolve(api.info);
    const title = textIn(info.title) || undefined;
    const groups = new Map<string, Block[]>([['', []]]);
    const paths = [...entriesOf(api.paths).filter(([path]) => path.startsWith('/')), ...entriesOf(api.webhooks)];
    for (const [path, written] of paths) {
      const item = this.resolve(written);
      for (const [method, operation] of Object.entries(item)) {
        if (!METHODS.includes(method) || !isObject(operation) || !isShown(item) || !isShown(operation)) continue;
        const tag = textIn([operation.tags].flat()[0]);
        const blocks = this.operation(`${method.toUpperCase()} ${path}`, operation, item, tag ? 3 : 2);
        if (!groups.get(tag)?.push(...blocks)) groups.set(tag, blocks);
      }
    }
    const tagged = [...groups].flatMap(([tag, blocks]) => {
      const about = objectsIn(api.tags).find(({ name }) => textIn(name) === tag) ?? {};
      if (!tag) return blocks;
      return isShown(about) ? [heading(2, tag), ...this.prose(about.description), ...blocks] : [];
    });
    const introduction = this.markdown(info.description).map((block) =>
      block.kind === 'heading' ? { ...block, level: block.level + 1 } : block,
    );
    return { title, blocks: [...introduction, ...this.access(), ...tagged] };
  }

  /** Follows `$ref` within the file. Other files are not read, since nothing says that they are public. */
  private resolve(value: unknown, steps = 0): Data {
    if (!isObject(value) || steps > MAX_STEPS) return {};
    const { $ref: reference, ...own } = value;
    if (typeof reference !== 'string') return value;
    const [file, pointer = ''] = reference.split('#');
    if (file) this.leaveOut('references');
    const keys = pointer.split('/').slice(1);
    const target = keys.reduce<unknown>(
      (at, key) => (at as Data | undefined)?.[unescape(key).replaceAll('~1', '/').replaceAll('~0', '~')],
      file ? undefined : this.api,
    );
    return { ...this.resolve(target, steps + 1), ...own };
  }

  private markdown(text: unknown): Block[] {
    return typeof text === 'string' ? markdownBlocks(text, this.path, this.leaveOut) : [];
  }

  /** Without headings, which would split an operation's section. */
  private prose(text: unknown): Block[] {
    return this.markdown(text).flatMap((block): Block[] =>
      block.kind !== 'heading' ? [block] : block.text ? [{ kind: 'paragraph', text: block.text, line }] : [],
    );
  }

  /** Where the API is, and how to sign in to it. */
  private access(): Block[] {
    const { servers, host, basePath, schemes, components, securityDefinitions } = this.api;
    const scheme = textIn([schemes].flat()[0]);
    const base = (host && scheme ? `${scheme}://` : '') + textIn(host) + textIn(basePath);
    const addresses = [...objectsIn(servers), { url: base }]
      .filter((server: Data) => textIn(server.url).length > 1 && isShown(server))
      .map(({ url, description }: Data) => described(textIn(url), [], this.prose(description)));
    const logins = entriesOf(this.resolve(components).securitySchemes ?? securityDefinitions).flatMap(([key, each]) => {
      const login = this.resolve(each);
      const details = [login.type, login.scheme, login.in].map(textIn);
      return isShown(login) ? [described(textIn(login.name) || key, details, this.prose(login.description))] : [];
    });
    return Object.entries({ 'Base URL': addresses, Authentication: logins }).flatMap(([title, items]): Block[] =>
      items.length > 0 ? [heading(2, title), { kind: 'list', items, line }] : [],
    );
  }

  /** A parameter or a property. Version 2 has a parameter's type in the parameter, and version 3 in its `schema`. */
  private field(name: string, field: Data): Block[] {
    const schema = { ...this.resolve(field.schema), ...field };
    const listed = (value: unknown, separator: string): string =>
      [value].flat().map(textIn).filter(Boolean).join(separator);
    const limits = ['default', 'minimum', 'maximum'].map(
      (key) => textIn(schema[key]) && `${key} ${textIn(schema[key])}`,
    );
    const details = [
      textIn(field.in),
      listed(schema.type, ' or '),
      ...['required', 'deprecated'].filter((key) => isOn(field[key])),
      schema.enum ? `one of ${listed(schema.enum, ', ')}` : '',
      ...limits,
    ];
    return described(name, details, this.prose(schema.description));
  }

  private properties(written: unknown, steps = 0): Block[][] {
    const schema = steps < MAX_STEPS ? this.resolve(written) : {};
    const required = [schema.required].flat();
    const own = entriesOf(schema.properties).flatMap(([name, each]) => {
      const property = this.resolve(each);
      const isSent = isShown(property) && !isOn(property.readOnly);
      return isSent ? [this.field(name, { ...property, required: required.includes(name) })] : [];
    });
    return [...objectsIn(schema.allOf ?? schema.items).flatMap((part) => this.properties(part, steps + 1)), ...own];
  }

  private operation(request: string, operation: Data, item: Data, level: number): Block[] {
    // An operation's own parameter replaces its path's of the same name.
    const all = [...objectsIn(item.parameters), ...objectsIn(operation.parameters)].map((each) => this.resolve(each));
    const parameters = [
      ...new Map(all.map((each) => [`${textIn(each.in)} ${textIn(each.name)}`, each])).values(),
    ].filter((each) => textIn(each.name) && isShown(each));
    const body = parameters.find((each) => each.in === 'body') ?? this.resolve(operation.requestBody);
    const fields = this.properties(body.schema ?? this.resolve(entriesOf(body.content)[0]?.[1]).schema);
    const responses = entriesOf(operation.responses).filter(([status]) => !status.startsWith('x-'));
    const summary = textIn(operation.summary ?? item.summary);
    const [description = []] = unique([operation.description, item.description, summary])
      .map((text) => this.prose(text))
      .filter((blocks) => blocks.length > 0);
    return [
      heading(level, summary || request),
      ...described(request, isOn(operation.deprecated) ? ['deprecated'] : [], description),
      ...labelled(
        'Parameters',
        parameters.filter((each) => each !== body).map((each) => this.field(textIn(each.name), each)),
      ),
      ...this.prose(body.description),
      ...labelled('Request body', fields),
      ...labelled(
        'Responses',
        responses.map(([status, each]) => described(status, [], this.prose(this.resolve(each).description))),
      ),
    ];
  }
}

export function readOpenApi(file: DataFile, path: string, leaveOut: LeaveOut): Reading {
  const api = file.read(z.record(z.string(), z.unknown()));
  const key = 'openapi' in api ? 'openapi' : 'swagger';
  if (!/^[23](\.|$)/.test(textIn(api[key])))
    throw new PackageError([file.fault([key], 'is not OpenAPI of version 2 or 3, which are those that Scout reads')]);
  if (api.paths && !isObject(api.paths))
    throw new PackageError([file.fault(['paths'], 'has "paths" that are not a map from each path to its operations')]);
  return new ApiReader(api, path, leaveOut).read();
}
