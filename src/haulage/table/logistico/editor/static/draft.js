// A map in the making, and the changes that can be made to it. draft.py reads the same form.

/**
 * @typedef {[number, number]} Point
 * @typedef {[number, number]} Ends
 * @typedef {"roads" | "highways" | "lanes" | "shores"} Kind
 * @typedef {{ kind: Kind, ends: Ends }} Link
 * @typedef {{ key: number, name: string, id?: string | null, outline?: Point[] }} Named
 * @typedef {Named & { at?: Point | null }} Island
 * @typedef {Named & { at: Point, island: number | null, airfield: boolean, card: number | null }}
 *   Place A sea space has no island.
 * @typedef {Record<string, number | null>} Income
 * @typedef {object} Draft
 * @property {string} name
 * @property {string} about
 * @property {Point} size
 * @property {Island[]} islands
 * @property {Place[]} places
 * @property {Link[]} links
 * @property {Ends[]} declined
 * @property {Record<string, unknown> & { income: Income[] }} rules
 * @property {string | null} photo
 * @property {boolean} keep_photo
 */

/** @param {Place} place */
export const isSea = (place) => place.island === null;

/**
 * @template {Named} T
 * @param {T[]} things
 * @param {number | null} key
 */
export const withKey = (things, key) => things.find((thing) => thing.key === key);

/**
 * @param {Named[]} things
 * @param {string} word
 * @returns {Named} with a key and a name that none of them has
 */
function another(things, word) {
  const names = new Set(things.map(({ name }) => name));
  let number = 1;
  while (names.has(`${word} ${number}`)) number++;
  return { key: Math.max(-1, ...things.map(({ key }) => key)) + 1, name: `${word} ${number}` };
}

/** @param {Draft} draft whose own coasts, if it came with any, no longer fit */
export function reshape(draft) {
  for (const thing of [...draft.places, ...draft.islands]) delete thing.outline;
  for (const island of draft.islands) delete island.at;
}

/** @param {Draft} draft */
export function addIsland(draft) {
  const island = another(draft.islands, "Island");
  draft.islands.push(island);
  return island.key;
}

/**
 * @param {Draft} draft
 * @param {Point} at
 * @param {number | null} island
 */
export function addPlace(draft, at, island) {
  const named = another(draft.places, island === null ? "Sea" : "Area");
  draft.places.push({ ...named, at, island, airfield: false, card: null });
  reshape(draft);
  return named.key;
}

/**
 * @param {Draft} draft
 * @param {number} key
 */
export function removePlace(draft, key) {
  draft.places = draft.places.filter((place) => place.key !== key);
  draft.links = draft.links.filter(({ ends }) => !ends.includes(key));
  draft.declined = draft.declined.filter((ends) => !ends.includes(key));
  for (const place of draft.places) if (place.card === key) place.card = null;
  reshape(draft);
}

/**
 * @param {Draft} draft
 * @param {Place} one
 * @param {Place} other
 * @param {"roads" | "highways" | null} overland the kind if both are areas, or null to part them
 */
export function setLink(draft, one, other, overland) {
  /** @type {Ends} */
  const ends = isSea(other) ? [other.key, one.key] : [one.key, other.key];
  const differs = (/** @type {Ends} */ pair) => !ends.every((end) => pair.includes(end));
  draft.links = draft.links.filter((link) => differs(link.ends));
  draft.declined = draft.declined.filter(differs);
  const afloat = isSea(one) && isSea(other) ? "lanes" : "shores";
  if (!overland) draft.declined.push(ends);
  else draft.links.push({ kind: isSea(one) || isSea(other) ? afloat : overland, ends });
  reshape(draft);
}

/**
 * @param {Draft} draft
 * @param {Point} size of a new canvas, which the places shrink or grow to fit
 */
export function refit(draft, size) {
  const scale = Math.min(size[0] / draft.size[0], size[1] / draft.size[1]);
  for (const place of draft.places) {
    place.at = [Math.floor(place.at[0] * scale), Math.floor(place.at[1] * scale)];
  }
  draft.size = size;
  reshape(draft);
}

/** @param {Draft} draft turned a quarter, clockwise */
export function turn(draft) {
  const [width, height] = draft.size;
  for (const place of draft.places) place.at = [height - place.at[1], place.at[0]];
  draft.size = [height, width];
  reshape(draft);
}

/**
 * @param {Draft} draft
 * @param {number} rounds New rows go on rising as the last two did.
 */
export function setRounds({ rules: { income } }, rounds) {
  income.splice(rounds);
  while (income.length < rounds) {
    const last = income.at(-1) ?? {};
    const before = income.at(-2) ?? last;
    const next = (/** @type {string} */ key) => 2 * (last[key] ?? 0) - (before[key] ?? 0);
    income.push(Object.fromEntries(Object.keys(last).map((key) => [key, Math.max(next(key), 0)])));
  }
}
