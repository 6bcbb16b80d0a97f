export const MANIFEST_FILE = 'scout.json';
/** The licences of the libraries that visitors download. */
export const LICENSES_FILE = 'scout-licenses.md';
/** Builds write format 2. Format 1 is the same, with no sharded package. */
export const MANIFEST_FORMATS = [1, 2] as const;
export const MODELS_FOLDER = 'models';
/** Its files are named by their content, so they can be cached for good. */
export const ASSETS_FOLDER = 'scout-assets';
/** The extension of a gzipped bundle. Some hosts would serve ".gz" with `Content-Encoding: gzip`, and others not. */
export const PACKED_ENDING = '.bin';

/** One package's files. Paths are from the site's folder. */
export interface PackageFiles {
  name: string;
  language: string;
  /** The whole of a small package, or a large one's head. */
  bundle: string;
  /** Absent with no encoder. A large package's vectors continue in `more`. `bytes` is set once they are computed. */
  vectors?: { file: string; more?: string[]; bytes?: number };
}

/** Names the files of one build. */
export interface SiteManifest {
  format: (typeof MANIFEST_FORMATS)[number];
  /** One package for each language. The first is the fallback. */
  packages: [PackageFiles, ...PackageFiles[]];
  /** The models that are served from the site's own `models` folder. */
  models: string[];
  /** Set by `scout dev`: traces may leave the worker. */
  dev?: boolean;
}

export const shardFile = (name: string): string => `${ASSETS_FOLDER}/shard-${name}${PACKED_ENDING}`;

export function vectorFiles({ vectors }: PackageFiles): string[] {
  return vectors ? [vectors.file, ...(vectors.more ?? [])] : [];
}

export function isManifest(json: unknown): json is SiteManifest {
  const { format, packages } = (json ?? {}) as Partial<SiteManifest>;
  return MANIFEST_FORMATS.some((each) => each === format) && packages !== undefined;
}
