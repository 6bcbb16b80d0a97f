export const MANIFEST_FILE = 'scout.json';
/** The second is for a site that has a sharded package, which an older script could not read. */
export const MANIFEST_FORMATS = [1, 2] as const;
export const MODELS_FOLDER = 'models';
/** Its files are named by their content, so they can be cached for good. */
export const ASSETS_FOLDER = 'scout-assets';
/** Ends the name of a gzipped bundle. Some hosts would send a ".gz" file as an encoding, and others would not. */
export const PACKED_ENDING = '.bin';

/** One package's files. Paths are from the site's folder. */
export interface PackageFiles {
  name: string;
  language: string;
  /** The whole of a small package, or a large one's head. */
  bundle: string;
  /** Absent when the package has no encoder. The size is unknown until they have been computed. A large package's go on in `more` files. */
  vectors?: { file: string; more?: string[]; bytes?: number };
}

/** Names the files of one build. */
export interface SiteManifest {
  format: (typeof MANIFEST_FORMATS)[number];
  /** One for each language. The first serves any other. */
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
