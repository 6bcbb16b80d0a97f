import type { Plugin } from 'vite';

export interface ScoutOptions {
  /** The package's folder, from Vite's root; or one for each language, the main one first. Default: `knowledge`. */
  knowledge?: string | string[];
  /** The folder of the site that Scout's files go in. Default: `scout`. */
  path?: string;
}

export default function scout(options?: ScoutOptions): Plugin;
