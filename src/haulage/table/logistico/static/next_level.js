// The suggestion to move up a level, which follows from the games of this browser's links.

import { onClick } from "../../web/static/dom.js";
import { postAndGo } from "../../web/static/forms.js";
import { postUntilAnswered } from "../../web/static/requests.js";
import { ownTokens } from "./own_links.js";

/** @type {Promise<{ markup: string } | null> | undefined} */
let suggestion;

/** Fill the place for it in a finished game's panel, which each update empties. */
export async function suggest() {
  if (!document.getElementById("next-level")) return;
  suggestion ??= postUntilAnswered("/next-level", { tokens: ownTokens() });
  const [answer, place] = [await suggestion, document.getElementById("next-level")];
  if (!(answer?.markup && place?.hidden)) return;
  place.innerHTML = answer.markup;
  place.hidden = false;
}

onClick("move-up", () => postAndGo("/next-level/play", { tokens: ownTokens() }));
