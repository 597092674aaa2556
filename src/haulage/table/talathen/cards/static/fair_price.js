// Asking the playtest lab for a card's fair price, and following it to its answer.

import { postUntilAnswered } from "../../../web/static/requests.js";

const PAUSE = 500; // milliseconds

/**
 * @param {string} key of the lab's job
 * @param {(markup: string) => void} show
 * @param {() => boolean} wanted
 */
export async function followPrice(key, show, wanted) {
  for (;;) {
    const now = await postUntilAnswered(`/lab/price/${key}`, {}, wanted);
    if (!(now && wanted())) return;
    show(now.markup);
    if (now.over) return;
    await new Promise((done) => setTimeout(done, PAUSE));
  }
}
