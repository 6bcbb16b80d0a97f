import { z } from 'zod';
import { flag, integers, text, texts, unsigned, type Metadata } from './header.ts';

const stepSchema = z.object({
  type: z.string(),
  use_regex: z.boolean().optional(),
  add_prefix_space: z.boolean().optional(),
  individual_digits: z.boolean().optional(),
  pattern: z.object({ Regex: z.string().optional() }).optional(),
  single: z.array(z.object({ SpecialToken: z.object({ id: z.string() }).optional() })).optional(),
});
type Step = z.infer<typeof stepSchema>;

const tokenizerSchema = z.object({
  added_tokens: z.array(z.object({ id: z.int(), content: z.string(), special: z.boolean() })),
  normalizer: z.null().optional(),
  pre_tokenizer: stepSchema.extend({ pretokenizers: z.array(stepSchema).optional() }),
  post_processor: stepSchema.extend({ processors: z.array(stepSchema).optional() }).nullish(),
  model: z.object({
    type: z.literal('BPE'),
    vocab: z.record(z.string(), z.int()),
    merges: z.array(z.union([z.string(), z.tuple([z.string(), z.string()]).transform((pair) => pair.join(' '))])),
  }),
});

const tokenSchema = z.union([z.string(), z.object({ content: z.string() }).transform(({ content }) => content)]);
const settingsSchema = z.object({
  bos_token: tokenSchema.nullish(),
  eos_token: tokenSchema,
  chat_template: z.string().nullish().catch(undefined),
});

const LLAMA_3_SPLIT = String.raw`(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+`;

/**
 * llama.cpp's names for pre-tokenizers. A wrong name silently degrades the model, so any other pre-tokenizer is
 * refused.
 */
const PRE_TOKENIZERS = new Map([
  ['words', 'gpt-2'],
  ['digits, words', 'smollm'],
  [`${LLAMA_3_SPLIT}, bytes`, 'llama-bpe'],
]);

const TOKEN_TYPES = { normal: 1, control: 3, userDefined: 4, unused: 5 };

interface TokenizerFiles {
  tokenizer: unknown;
  settings: unknown;
  /** `chat_template.jinja`, where newer versions of Transformers save the template. */
  template?: string;
}

export function vocabularyMetadata(files: TokenizerFiles, size: number): Metadata {
  const parsed = tokenizerSchema.safeParse(files.tokenizer);
  const steps = parsed.data && (parsed.data.pre_tokenizer.pretokenizers ?? [parsed.data.pre_tokenizer]);
  const preTokenizer = steps && PRE_TOKENIZERS.get(steps.map(describeStep).join(', '));
  if (!parsed.success || !preTokenizer) {
    throw new Error('Unsupported tokenizer: only byte-level BPE as in SmolLM2, GPT-2 or Llama 3 converts.');
  }
  const { model, added_tokens: added, post_processor: post } = parsed.data;
  const settings = settingsSchema.safeParse(files.settings).data;
  if (!settings) throw new Error('Unsupported tokenizer: tokenizer_config.json names no eos_token.');
  const template = files.template ?? settings.chat_template;
  if (!template) throw new Error('Unsupported tokenizer: it has no chat template. Use an instruction-tuned model.');

  // The embedding matrix is often padded beyond the tokenizer's last id.
  const tokens = Array.from({ length: size }, (_, id) => `[PAD${id}]`);
  const types = tokens.map(() => TOKEN_TYPES.unused);
  const define = (id: number, token: string, type: number): void => {
    if (id >= size) throw new Error(`The tokenizer has id ${id}, but the model has only ${size} embeddings.`);
    tokens[id] = token;
    types[id] = type;
  };
  for (const [token, id] of Object.entries(model.vocab)) define(id, token, TOKEN_TYPES.normal);
  for (const { id, content, special } of added) define(id, content, TOKEN_TYPES[special ? 'control' : 'userDefined']);
  const idOf = (token: string): number => {
    if (!tokens.includes(token)) throw new Error(`Unsupported tokenizer: ${token} is not in its vocabulary.`);
    return tokens.indexOf(token);
  };

  const addsBos = (post?.processors ?? [post]).some((step) => step?.single?.[0]?.SpecialToken !== undefined);
  return {
    'tokenizer.ggml.model': text('gpt2'),
    'tokenizer.ggml.pre': text(preTokenizer),
    'tokenizer.ggml.tokens': texts(tokens),
    'tokenizer.ggml.token_type': integers(types),
    'tokenizer.ggml.merges': texts(model.merges),
    'tokenizer.ggml.bos_token_id': unsigned(idOf(settings.bos_token ?? settings.eos_token)),
    'tokenizer.ggml.eos_token_id': unsigned(idOf(settings.eos_token)),
    'tokenizer.ggml.add_bos_token': flag(addsBos),
    'tokenizer.chat_template': text(template),
  };
}

function describeStep(step: Step): string {
  if (step.type === 'Digits' && step.individual_digits) return 'digits';
  if (step.type === 'ByteLevel' && !step.add_prefix_space) return step.use_regex === false ? 'bytes' : 'words';
  return step.pattern?.Regex ?? step.type;
}
