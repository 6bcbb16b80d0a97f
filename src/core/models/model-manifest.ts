export const MANIFEST_FILE = 'scout-model.json';
/** The second is for a model that has a file in pieces. */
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
  /** It is stored as pieces of this size, the last of which may be shorter. */
  pieceBytes?: number;
}

/** Some hosts serve only the endings that they know. */
export function piecePath(path: string, index: number): string {
  return `${path}.${index + 1}.bin`;
}

/** What `scout models add` leaves in a model's folder. It is written last, so it also marks the folder as whole. */
export interface ModelManifest {
  format: (typeof MANIFEST_FORMATS)[number];
  kind: ModelKind;
  files: ManifestFile[];
}

/** Checked by hand, since a schema library would outweigh the probe that reads it. */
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
