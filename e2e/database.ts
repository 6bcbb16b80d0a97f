import type { Page } from '@playwright/test';

/** A record in IndexedDB, with where it lies. */
export interface Dump<Value = unknown> {
  database: string;
  version: number;
  store: string;
  key: string;
  record: Value;
}

export function putRecord(page: Page, dump: Dump): Promise<void> {
  return page.evaluate(
    ({ database, version, store, key, record }) =>
      new Promise<void>((resolve, reject) => {
        const opening = indexedDB.open(database, version);
        opening.onerror = () => reject(opening.error);
        opening.onupgradeneeded = () => opening.result.createObjectStore(store);
        opening.onsuccess = () => {
          const transaction = opening.result.transaction(store, 'readwrite');
          transaction.objectStore(store).put(record, key);
          transaction.oncomplete = () => resolve(opening.result.close());
        };
      }),
    dump,
  );
}

/** What now lies in the same place. */
export function getRecord<Value>(page: Page, dump: Dump<Value>): Promise<Value | undefined> {
  return page.evaluate(
    ({ database, store, key }) =>
      new Promise((resolve, reject) => {
        const opening = indexedDB.open(database);
        opening.onerror = () => reject(opening.error);
        opening.onsuccess = () => {
          const reading = opening.result.transaction(store).objectStore(store).get(key);
          reading.onsuccess = () => {
            opening.result.close();
            resolve(reading.result);
          };
        };
      }),
    { database: dump.database, store: dump.store, key: dump.key },
  );
}
