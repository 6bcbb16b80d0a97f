import { z } from 'zod';
import { DataFile, type PackageFile } from '../../core/knowledge/data-file.ts';
import { formatSchema, text, texts } from '../../core/knowledge/schema.ts';

/** A dotfile, since any other file in a package is published. */
export const CONFIG_FILE = '.deploy.yaml';
const CONFIG_FORMAT = 1;

const address = text
  .refine((url) => /^https?:\/\//.test(url) && URL.canParse(url), 'needs an http or https address')
  .transform((url) => url.replace(/\/*$/, '/'));
const target = z.strictObject({ publish: text, url: address });

const schema = z.strictObject({
  format: formatSchema(CONFIG_FORMAT),
  gates: texts.default(['correct=1']),
  wait: text
    .refine((seconds) => /^\d+$/.test(seconds), 'needs a whole number of seconds')
    .transform(Number)
    .default(60),
  staging: target,
  gateway: target.extend({ rollback: text }).optional(),
  site: target,
});

export type DeployConfig = z.output<typeof schema>;

export function readDeployConfig(file: PackageFile): DeployConfig {
  return new DataFile(file).read(schema);
}
