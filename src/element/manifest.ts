export const MANIFEST_FILE = 'scout.json';
export const MANIFEST_FORMAT = 1;
export const MODELS_FOLDER = 'models';
/** Its files are named by their content, so they can be cached for good. */
export const ASSETS_FOLDER = 'scout-assets';
/** Ends the name of a gzipped bundle. Some hosts would send a ".gz" file as an encoding, and others would not. */
export const PACKED_ENDING = '.bin';

/** One package's files. Paths are from the site's folder. */
export interface PackageFiles {
  name: string;
  language: string;
  bundle: string;
  /** Absent when the package has no encoder. The size is unknown until they have been computed. */
  vectors?: { file: string; bytes?: number };
}

/** Names the files of one build. */
export interface Manifest {
  format: typeof MANIFEST_FORMAT;
  /** One for each language. The first serves any other. */
  packages: [PackageFiles, ...PackageFiles[]];
  /** The models that are served from the site's own `models` folder. */
  models: string[];
  /** Set by `scout dev`: traces may leave the worker. */
  dev?: boolean;
}
