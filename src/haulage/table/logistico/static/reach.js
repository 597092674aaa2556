// Asking the table what is in reach, for the list of jobs and for pointing.

import { postUntilAnswered } from "../../web/static/requests.js";
import { route } from "../../web/static/table.js";
import { describeDraft } from "./drafts.js";
import { showing, shown } from "./update.js";

const styles = Object.assign(document.createElement("link"), {
  rel: "stylesheet",
  href: new URL("reach.css", import.meta.url).href,
});
const styled = new Promise((done) => (styles.onload = styles.onerror = done));
document.head.append(styles);

/** All that an answer depends on. One that was asked for in another situation is out of date. */
export function situation() {
  const { revision, at, next } = shown ?? {};
  return JSON.stringify([revision, at, next?.key, next?.draft, showing.uncovered]);
}

/**
 * The table's answer, or null if the page has moved on meanwhile.
 * @param {"jobs" | "reach"} what
 * @param {object} body
 * @param {() => boolean} wanted
 */
export async function ask(what, body, wanted) {
  const asked = situation();
  const current = () => wanted() && situation() === asked;
  const request = { ...showing, ...describeDraft(), ...body };
  const answer = await postUntilAnswered(`${route}/${what}`, request, current);
  await styled;
  return current() ? answer : null;
}
