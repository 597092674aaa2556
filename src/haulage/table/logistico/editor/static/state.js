// What the editor holds: the draft with its past and future, and what the user has in hand.

import { forget, recall, remember } from "../../../web/static/storage.js";
import { find } from "../../../web/static/dom.js";
import { isKept, noteKept } from "./kept.js";

/** @typedef {import("./draft.js").Draft} Draft */

const MOST_UNDOS = 500;
const KEPT_UNDOS = 400_000; // characters of them that outlast a reload

export const BLANK = find("main", HTMLElement).dataset.blank ?? "";

/** Drafts as text, so that none can change once it is here. */
let { past, current, future } = recalled();
let lastTopic = "";
/** @type {(() => void)[]} */
const listeners = [];

export const state = {
  /** @type {Draft} */
  draft: JSON.parse(current),
  step: recall("map step", "start"),
  /** @type {number | null} */
  chosen: null,
  /** @type {number | null} the one that new areas join */
  island: recall("map island", null),
  /** @type {number[]} the places that a warning is about */
  marked: [],
};

/** @returns {{ past: string[], current: string, future: string[] }} */
function recalled() {
  const { past, future } = recall("map history", { past: [], future: [] });
  return { past, current: recall("map draft", BLANK), future };
}

/** @param {() => void} listener */
export function onChange(listener) {
  listeners.push(listener);
}

export function refresh() {
  for (const listener of listeners) listener();
}

/** @param {Partial<typeof state>} changes none of which is a change to the map */
export function take(changes) {
  Object.assign(state, changes);
  lastTopic = "";
  remember("map step", state.step);
  remember("map island", state.island);
  refresh();
}

/**
 * @param {(draft: Draft) => unknown} edit
 * @param {string} [topic] Edits in a row on one topic, such as a name being typed, undo as one.
 */
export function change(edit, topic = "") {
  edit(state.draft);
  const edited = JSON.stringify(state.draft);
  if (edited === current) return refresh();
  if (!topic || topic !== lastTopic) past = [...past.slice(1 - MOST_UNDOS), current];
  future = [];
  adopt(edited);
  lastTopic = topic;
}

export const canUndo = () => past.length > 0;
export const canRedo = () => future.length > 0;
export const undo = () => travel(past, future);
export const redo = () => travel(future, past);

/**
 * @param {string[]} from
 * @param {string[]} to
 */
function travel(from, to) {
  const draft = from.pop();
  if (!draft) return;
  to.push(current);
  state.draft = JSON.parse(draft);
  lastTopic = "";
  adopt(draft);
}

/** @param {string} draft */
function adopt(draft) {
  current = draft;
  state.marked = [];
  noteKept("map", keep());
  refresh();
}

/** Store the draft, and as many of its undos as there is room for. */
function keep() {
  forget("map history"); // It must neither take the draft's room nor outlast a newer draft.
  if (!remember("map draft", current)) return false;
  const longest = Math.max(1, ...[...past, ...future].map(({ length }) => length));
  for (let count = Math.ceil(KEPT_UNDOS / longest); count > 0; count >>= 1) {
    if (remember("map history", { past: past.slice(-count), future: future.slice(-count) })) break;
  }
  return true;
}

/** @returns {Set<string | null>} the names of the photos that any undo or redo leads to */
export const photosInUse = () => new Set([...past, current, ...future].map(photoOf));

/** @param {string} draft */
const photoOf = (draft) => JSON.parse(draft).photo;

/** Take up what another tab has stored, so that neither overwrites the other. */
function follow() {
  if (!isKept("map")) return; // This page has the only copy.
  ({ past, current, future } = recalled());
  state.draft = JSON.parse(current);
  lastTopic = "";
  refresh();
}

addEventListener(
  "storage",
  ({ key }) => (key === "map draft" || key === "map history") && follow(),
);
addEventListener("pageshow", ({ persisted }) => persisted && follow());
