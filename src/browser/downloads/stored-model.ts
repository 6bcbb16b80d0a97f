/** The name under which the runtimes' cached code appears in the list of stored models. */
export const RUNTIME_CODE_NAME = 'runtime code';

export interface StoredModel {
  name: string;
  /** Includes the bytes of an unfinished download. */
  bytes: number;
}
