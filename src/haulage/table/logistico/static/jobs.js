// Keeping the list of jobs current while it is open. A tap on a job is a click like any other.

import { find } from "../../web/static/dom.js";
import { patch } from "../../web/static/patch.js";
import { refresher } from "../../web/static/refresh.js";
import { reveal } from "./attention.js";
import { light, pieceAt } from "./marks.js";
import { ask, situation } from "./reach.js";
import { showing, shown } from "./update.js";

const part = find("#jobs", HTMLElement);
let listed = "";
let listedFor = "";
let tapped = false;

const openRows = () => part.querySelector("[open] #job-rows");

const requests = refresher(
  async (_, wanted) => ask("jobs", {}, () => wanted() && openRows() !== null),
  (/** @type {{ markup: string }} */ { markup }) => {
    const rows = openRows();
    if (!rows) return;
    patch(rows, markup);
    listed = situation();
  },
);

export function listJobs() {
  // Another turn's rows, or uncovered ones, must not wait for the answer: they show bonus cards.
  const whose = `${shown?.next?.key} ${shown?.covering} ${showing.uncovered}`;
  if (whose !== listedFor) part.querySelector("#job-rows")?.replaceChildren();
  listedFor = whose;
  const rows = openRows();
  if (rows && (listed !== situation() || !rows.hasChildNodes())) requests.soon();
}

/** @param {Event} event */
const jobAt = ({ target }) => (target instanceof Element ? target.closest("button.job") : null);

document.addEventListener("painted", () => {
  listJobs();
  if (!tapped) return;
  tapped = false;
  openRows()?.scrollTo(0, 0);
  part.querySelector("summary")?.scrollIntoView({ block: "nearest" });
  reveal(pieceAt(shown?.next?.vehicle ?? ""), ...find("#route", Element).children);
});
part.addEventListener("click", (event) => (tapped = jobAt(event) !== null));
document.addEventListener("pointerover", (event) => {
  const job = jobAt(event);
  if (!job) return;
  const named = job.getAttribute("data-pieces")?.split("\n") ?? [];
  light(named.flatMap((target) => pieceAt(target)?.querySelector(":scope > .crate, .disc") ?? []));
});
