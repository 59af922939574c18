/**
 * What the browser keeps between visits. Small values go to localStorage, which is written at
 * once and so survives a sudden reload. Files go to IndexedDB, which has room for them.
 * Where a browser refuses either, they last as long as the page does.
 */

const NAME = "tilewright";

/** @type {Map<string, any>} */
const unsaved = new Map();

/** @param {string} key */
export function recall(key) {
  try {
    return unsaved.get(key) ?? JSON.parse(localStorage.getItem(`${NAME}.${key}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(`${NAME}.${key}`, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

/**
 * @param {string} key
 * @returns {Promise<File[]>}
 */
export async function recallFiles(key) {
  const kept = unsaved.get(`files.${key}`);
  return kept ?? (await withStore((store) => store.get(key)).catch(() => null)) ?? [];
}

/**
 * @param {string} key
 * @param {File[]} files
 */
export async function rememberFiles(key, files) {
  try {
    await withStore((store) => store.put(files, key));
    unsaved.delete(`files.${key}`);
  } catch {
    unsaved.set(`files.${key}`, files);
  }
}

/** @param {(store: IDBObjectStore) => IDBRequest} use */
async function withStore(use) {
  const database = await openDatabase();
  return new Promise((resolve, reject) => {
    const transaction = database.transaction("files", "readwrite");
    const request = use(transaction.objectStore("files"));
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
    database.close(); // This waits for the transaction.
  });
}

/** @returns {Promise<IDBDatabase>} */
function openDatabase() {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(NAME, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
}
