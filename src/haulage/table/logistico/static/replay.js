// Looking back: the slider, the arrow keys, and catching up on missed moves.

import { find, onClick } from "../../web/static/dom.js";
import { showing, shown, updates } from "./update.js";

const CATCH_UP_PAUSE = 1300;
const slider = find("#slider", HTMLInputElement);
let timer = 0;

/** @param {number} at */
export function browse(at) {
  clearTimeout(timer);
  showing.at = at < (shown?.played ?? 0) ? Math.max(at, 0) : null;
  updates.soon();
}

/** @param {number} moves */
function step(moves) {
  browse((showing.at ?? shown?.played ?? 0) + moves);
}

/** @param {number} from */
function catchUp(from, pause = CATCH_UP_PAUSE / 3) {
  browse(from);
  if (showing.at === from) timer = setTimeout(() => catchUp(from + 1, CATCH_UP_PAUSE), pause);
}

/** @type {Record<string, () => unknown>} */
export const replayKeys = {
  ArrowLeft: () => step(-1),
  ArrowRight: () => step(1),
  Home: () => browse(0),
  End: () => browse(Infinity),
};

slider.addEventListener("input", () => browse(slider.valueAsNumber));
onClick("browse", (moves) => step(Number(moves)));
onClick("catch-up", (from) => catchUp(Number(from)));
onClick("revisit", (at) => browse(Number(at)));
