// The fair price of the card that is being edited. It outlasts a reload, until the editor is closed.

import { token } from "../../../web/static/live.js";
import { patch } from "../../../web/static/patch.js";
import { post } from "../../../web/static/requests.js";
import { forget, recall, remember } from "../../../web/static/storage.js";
import { followPrice } from "../../cards/static/fair_price.js";

/** @typedef {{ fields: Record<string, string> }} Draft */

const STORED_AS = `price ${token}`;
const NO_BEARING = ["cost", "text", "held"]; // on a card's price
const UNASKED = { key: "", card: "" };

let asked = recall(STORED_AS, UNASKED);
let followed = "";
let markup = "";
/** @type {Draft | null} */
let shown = null;

/** @param {Draft} draft as text, which is the same for as long as its price is */
function cardOf({ fields }) {
  const telling = Object.entries(fields).filter(
    ([name, text]) => text && !NO_BEARING.includes(name),
  );
  return JSON.stringify(telling.sort());
}

/** @param {Draft} draft */
export async function askPrice(draft) {
  const job = await post(`/lab/price/campaign/${token}`, { draft });
  if (!job) return;
  remember(STORED_AS, (asked = { key: job.token, card: cardOf(draft) }));
  markup = "";
  showPrice(shown);
}

export function forgetPrice() {
  asked = UNASKED;
  forget(STORED_AS);
}

/** @param {Draft | null} draft which the form has just been drawn for */
export function showPrice(draft) {
  shown = draft;
  const place = document.querySelector("#edit-price");
  if (!(place && draft && cardOf(draft) === asked.card)) return;
  patch(place, markup);
  if (followed === asked.key) return;
  const key = (followed = asked.key);
  /** @param {string} latest */
  const show = (latest) => {
    markup = latest;
    showPrice(shown);
  };
  followPrice(key, show, () => key === asked.key);
}
