// The photos that drafts name. They are in IndexedDB, since few would fit beside the draft.

import { forget, recall } from "../../../web/static/storage.js";
import { noteKept } from "./kept.js";
import { photosInUse } from "./state.js";

const STORE = "photos";
const SPARED = 24 * 60 * 60 * 1000; // milliseconds for which another tab may still undo to a photo

/** @type {Map<string, string>} those that the database may not hold */
const unstored = new Map(recall("map photos", [])); // where earlier releases kept them

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** @returns {Promise<IDBDatabase>} */
function open() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("map editor");
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    request.onsuccess = () => resolve(request.result);
    request.onerror = reject;
  });
}

/**
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest<T>} ask
 * @returns {Promise<T | null>} the result once it is committed, or null if the browser refuses
 */
async function transact(mode, ask) {
  try {
    const transaction = (await (database ??= open())).transaction(STORE, mode);
    const request = ask(transaction.objectStore(STORE));
    await new Promise((oncomplete, onabort) => Object.assign(transaction, { oncomplete, onabort }));
    return request.result;
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {string} photo
 */
async function store(name, photo) {
  return (await transact("readwrite", (photos) => photos.put(photo, name))) !== null;
}

/**
 * @param {string} photo
 * @returns {Promise<string>} its name, which begins with the time
 */
export async function keepPhoto(photo) {
  const name = `${Date.now()}-${crypto.getRandomValues(new Uint32Array(1))}`;
  const kept = await store(name, photo);
  if (!kept) unstored.set(name, photo);
  noteKept("photo", kept);
  return name;
}

/**
 * @param {string | null} name
 * @returns {Promise<string | null>}
 */
export async function photoNamed(name) {
  if (!name) return null;
  return unstored.get(name) ?? (await transact("readonly", (photos) => photos.get(name))) ?? null;
}

/** Take over the photos of earlier releases, and delete those that nothing leads back to. */
async function tidy() {
  const moved = await Promise.all([...unstored].map((entry) => store(...entry)));
  if (moved.every(Boolean)) forget("map photos");
  const names = (await transact("readonly", (photos) => photos.getAllKeys())) ?? [];
  const inUse = photosInUse();
  for (const name of names.map(String)) {
    if (inUse.has(name) || Date.now() - parseInt(name) < SPARED) continue;
    await transact("readwrite", (photos) => photos.delete(name));
  }
}

tidy();
