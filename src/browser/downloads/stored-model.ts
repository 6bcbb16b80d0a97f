/** Among the stored models, the name of their runtimes' code. */
export const RUNTIME_CODE_NAME = 'runtime code';

export interface StoredModel {
  name: string;
  /** Of a download that is unfinished too. */
  bytes: number;
}
