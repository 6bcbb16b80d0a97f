import { ENGLISH_MODELS } from '../knowledge/settings.ts';

export const HUB_URL = 'https://huggingface.co';

export const DEFAULT_MODELS = { webgpu: 'Qwen3-1.7B', cpu: 'SmolLM2-360M' } as const;
/** Stands in for a GPU model on a device that is too small for it. */
export const SMALLER_GPU_MODEL = 'Qwen2.5-1.5B';
export const { encoder: DEFAULT_ENCODER, reranker: DEFAULT_RERANKER } = ENGLISH_MODELS;

/** The model choice that turns a runtime off. */
export const NO_MODEL = 'none';

const MIB = 2 ** 20;

export interface CpuModel {
  /** The hub's ready GGUF file, which visitors fetch unless the owner self-hosts the model. */
  gguf: { repository: string; path: string };
  /** The repository to convert where a mirror of the hub has no GGUF files. */
  safetensors: string;
  bytes: number;
}

export const CPU_MODELS = new Map<string, CpuModel>([
  [
    'SmolLM2-360M',
    {
      gguf: { repository: 'HuggingFaceTB/SmolLM2-360M-Instruct-GGUF', path: 'smollm2-360m-instruct-q8_0.gguf' },
      safetensors: 'HuggingFaceTB/SmolLM2-360M-Instruct',
      bytes: 386_400_000,
    },
  ],
  [
    'SmolLM2-135M',
    {
      gguf: { repository: 'unsloth/SmolLM2-135M-Instruct-GGUF', path: 'SmolLM2-135M-Instruct-Q8_0.gguf' },
      safetensors: 'HuggingFaceTB/SmolLM2-135M-Instruct',
      bytes: 144_800_000,
    },
  ],
]);

export const PRECISIONS = ['q4f16_1', 'q4f32_1'] as const;
export type Precision = (typeof PRECISIONS)[number];

export interface GpuModel {
  /** The start of WebLLM's model id, and of its model library's file name. */
  stem: string;
  libraryStem: string;
  /** Weights, tokenizer and model library. Both precisions store the same number of bytes. */
  bytes: number;
  /** The embedding matrix at four bits a weight, which must fit in one storage buffer. */
  largestBuffer: number;
  /** Megabytes of video memory, as WebLLM's records give them. */
  memory: Record<Precision, number>;
  /** Whether the model writes a `<think>` block unless that is turned off. */
  thinks: boolean;
}

export const GPU_MODELS = new Map<string, GpuModel>([
  [
    'Qwen3-1.7B',
    {
      stem: 'Qwen3-1.7B',
      libraryStem: 'Qwen3-1.7B',
      bytes: 990_000_000,
      largestBuffer: 149 * MIB,
      memory: { q4f16_1: 2037, q4f32_1: 2635 },
      thinks: true,
    },
  ],
  [
    'Qwen3-4B',
    {
      stem: 'Qwen3-4B',
      libraryStem: 'Qwen3-4B',
      bytes: 2_285_000_000,
      largestBuffer: 186 * MIB,
      memory: { q4f16_1: 3432, q4f32_1: 4328 },
      thinks: true,
    },
  ],
  [
    'Qwen2.5-1.5B',
    {
      stem: 'Qwen2.5-1.5B-Instruct',
      libraryStem: 'Qwen2-1.5B-Instruct',
      bytes: 885_000_000,
      largestBuffer: 112 * MIB,
      memory: { q4f16_1: 1630, q4f32_1: 1889 },
      thinks: false,
    },
  ],
  [
    'Llama-3.2-3B',
    {
      stem: 'Llama-3.2-3B-Instruct',
      libraryStem: 'Llama-3.2-3B-Instruct',
      bytes: 1_825_000_000,
      largestBuffer: 188 * MIB,
      memory: { q4f16_1: 2264, q4f32_1: 2952 },
      thinks: false,
    },
  ],
]);

/**
 * Model libraries are compiled for one version of WebLLM, which a test checks. They are code that runs on the owner's
 * origin, so they come from a fixed commit and not from a branch.
 */
export const LIBRARIES_URL =
  'https://raw.githubusercontent.com/mlc-ai/binary-mlc-llm-libs/00fe7a40e57e5e8eb9fef87526a4bf28ad5846c0/web-llm-models/v0_2_86/base/';

export interface GpuBuild {
  id: string;
  repository: string;
  library: string;
  /** Where a self-hosted copy keeps the weights. WebLLM appends `resolve/main/` to a URL that lacks it. */
  folder: string;
}

export function gpuBuild(model: GpuModel, precision: Precision): GpuBuild {
  const id = `${model.stem}-${precision}-MLC`;
  return {
    id,
    repository: `mlc-ai/${id}`,
    library: `${model.libraryStem}-${precision}_cs1k-webgpu.wasm`,
    folder: `${precision}/resolve/main/`,
  };
}

export const GGUF_FILE = 'model.gguf';

export type SearchModelKind = 'encoder' | 'reranker';

/** A search model's files, as a self-hosted copy keeps them. */
export const SEARCH_FILES = {
  model: 'onnx/model_quantized.onnx',
  tokenizer: 'tokenizer.json',
  tokenizerConfig: 'tokenizer_config.json',
} as const;
/** Where a repository keeps its 8-bit export, by the convention of Transformers.js or of Sentence Transformers. */
export const ONNX_PATHS = [SEARCH_FILES.model, 'onnx/model_quint8_avx2.onnx'] as const;

/** The search models that can be offered with no request to the hub. */
export const SEARCH_MODELS = new Map<string, { kind: SearchModelKind; path: string; bytes: number }>([
  [DEFAULT_ENCODER, { kind: 'encoder', path: ONNX_PATHS[0], bytes: 23_700_000 }],
  [DEFAULT_RERANKER, { kind: 'reranker', path: ONNX_PATHS[1], bytes: 23_900_000 }],
]);

/** The gzipped size of each runtime's script and WebAssembly. */
export const CODE_BYTES = { webgpu: 2_300_000, cpu: 2_900_000, cpuCompat: 4_700_000, encoder: 3_800_000 } as const;
