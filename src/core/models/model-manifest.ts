export const MANIFEST_FILE = 'scout-model.json';
/** Format 2 is for a model with a file that is split into pieces. */
export const MANIFEST_FORMATS = [1, 2] as const;

export type ModelKind = 'webgpu' | 'cpu' | 'encoder' | 'reranker';

export function isSearchKind(kind: string | undefined): boolean {
  return kind === 'encoder' || kind === 'reranker';
}

export interface ManifestFile {
  /** From the model's folder, with forward slashes. */
  path: string;
  bytes: number;
  sha256: string;
  /** Set if the file is stored as pieces of this size. The last piece may be shorter. */
  pieceBytes?: number;
}

/** Pieces end in `.bin`, since some hosts serve only the file extensions that they know. */
export function piecePath(path: string, index: number): string {
  return `${path}.${index + 1}.bin`;
}

/** What `scout models add` leaves in a model's folder. It is written last, so it also marks the folder as complete. */
export interface ModelManifest {
  format: (typeof MANIFEST_FORMATS)[number];
  kind: ModelKind;
  files: ManifestFile[];
  /** Set by `scout dev` while it lacks the model: how many of its bytes it has fetched. Never stored. */
  arrived?: number;
}

/** Hand-written checks, since a schema library would be larger than the browser code that calls this. */
export function parseManifest(text: string, place: string): ModelManifest {
  let manifest: Partial<ModelManifest> | null;
  try {
    manifest = JSON.parse(text) as Partial<ModelManifest> | null;
  } catch {
    throw new Error(`${place} is not a model manifest: it is not JSON.`);
  }
  if (!MANIFEST_FORMATS.some((format) => format === manifest?.format) || !Array.isArray(manifest?.files)) {
    throw new Error(
      `${place} is not a model manifest of format ${MANIFEST_FORMATS.join(' or ')}. Run "scout models add" again.`,
    );
  }
  return manifest as ModelManifest;
}

export function totalBytes(files: { bytes: number }[]): number {
  return files.reduce((sum, file) => sum + file.bytes, 0);
}
