import { join } from 'node:path';
import { HubApiError, listFiles } from '@huggingface/hub';
import { HUB_URL } from '../../core/models/catalogue.ts';
import { download, reason, RefusedError, type RemoteFile } from '../files/download.ts';

export interface Repository {
  name: string;
  paths: string[];
  /** Downloads one file into `folder`, under its own path or as `saveAs`. */
  save(path: string, folder: string, saveAs?: string): Promise<void>;
}

/** Lists a hub repository. `HF_ENDPOINT` and `HF_TOKEN` mean what they do to the hub's own tools. */
export async function openRepository(name: string): Promise<Repository> {
  const hubUrl = (process.env.HF_ENDPOINT || HUB_URL).replace(/\/+$/, '');
  const accessToken = process.env.HF_TOKEN || undefined;
  const files = new Map<string, RemoteFile>();
  const fileAt = (path: string): RemoteFile => ({
    url: `${hubUrl}/${name}/resolve/main/${path.split('/').map(encodeURIComponent).join('/')}`,
    label: `${name}/${path}`,
    headers: accessToken ? { authorization: `Bearer ${accessToken}` } : undefined,
  });
  try {
    for await (const entry of listFiles({ repo: { type: 'model', name }, recursive: true, hubUrl, accessToken })) {
      if (entry.type !== 'file' || entry.path.split(/[/\\]/).includes('..')) continue;
      files.set(entry.path, {
        ...fileAt(entry.path),
        bytes: entry.size,
        digest: entry.lfs ? { type: 'sha256', hex: entry.lfs.oid } : { type: 'git', hex: entry.oid ?? '' },
      });
    }
  } catch (cause) {
    if (cause instanceof HubApiError && [401, 403, 404].includes(cause.statusCode)) {
      throw new RefusedError(
        `The hub answered ${cause.statusCode} for ${name}. Check the name, or set HF_TOKEN if the repository is private.`,
      );
    }
    throw new Error(`Cannot list ${name} at ${hubUrl}: ${reason(cause)}`, { cause });
  }
  return {
    name,
    paths: [...files.keys()],
    async save(path, folder, saveAs = path) {
      const listed = files.get(path);
      // Some mirrors of the hub serve files that they do not list.
      await download(listed ?? fileAt(path), join(folder, saveAs)).catch((error: unknown) => {
        throw !listed && error instanceof RefusedError ? new RefusedError(`${name} has no file ${path}.`) : error;
      });
    },
  };
}
