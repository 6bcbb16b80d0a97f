import mammoth from 'mammoth';
import { refuse } from '../../knowledge/fault.ts';
import { readBlocks } from '../html/blocks.ts';
import { parseHtml } from '../html/tree.ts';
import type { Reading, SourceFile } from '../reading.ts';
import { checkArchive } from './zip.ts';

const STYLES = [
  "p[style-name='Title'] => h1:fresh",
  "p[style-name^='toc'] => !",
  "p[style-name^='List Bullet'] => ul > li:fresh",
  "p[style-name^='List Number'] => ol > li:fresh",
];

/** Mammoth leaves out comments and tracked deletions, and marks struck-out text as such. */
export async function readDocx(file: SourceFile): Promise<Reading> {
  checkArchive(file);
  const convertImage = mammoth.images.imgElement(() => Promise.resolve({ src: '' }));
  const { value } = await mammoth
    .convertToHtml({ buffer: Buffer.from(file.bytes) }, { styleMap: STYLES, convertImage })
    .catch((error: Error) => refuse(file.path, `is corrupt, or is not a DOCX file: ${error.message}`));
  // Word's bookmarks are no use as anchors in a browser.
  return { blocks: readBlocks(parseHtml(value, file.path)).map((block) => ({ ...block, anchor: undefined })) };
}
