/** By key, a `Conversation` with its `format`. */
const STORE = 'conversations';
/** `indexedDB.open` can wait for ever, behind another tab or a browser bug. */
const OPEN_TIMEOUT_MS = 3000;

let connection: Promise<IDBDatabase> | undefined;

export function resultOf<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = reject;
  });
}

function connect(): Promise<IDBDatabase> {
  connection ??= new Promise((resolve, reject) => {
    setTimeout(reject, OPEN_TIMEOUT_MS);
    const request = indexedDB.open('scout');
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    resultOf(request).then((database) => {
      // An open connection would block the database's deletion or upgrade. The next turn opens it again.
      database.onversionchange = () => {
        database.close();
        connection = undefined;
      };
      resolve(database);
      // The database may open after the timeout, and can still store later turns.
      connection = Promise.resolve(database);
    }, reject);
  });
  return connection;
}

/**
 * Does the work in one transaction, and waits until that has ended. Storage is a convenience: where it is blocked or
 * full, this resolves to nothing, and the conversation lasts as long as the page.
 */
export async function withStore<T>(
  mode: IDBTransactionMode,
  work: (store: IDBObjectStore) => Promise<T>,
): Promise<T | undefined> {
  try {
    const transaction = (await connect()).transaction(STORE, mode);
    const ended = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = reject;
    });
    const [result] = await Promise.all([work(transaction.objectStore(STORE)), ended]);
    return result;
  } catch {
    return undefined;
  }
}
