// The page of the deal of the day. The day is the player's own, by this browser's time zone.

import { fieldsOf, onSubmit, postAndGo } from "../../web/static/forms.js";
import { showParts } from "../../web/static/parts.js";
import { postUntilAnswered } from "../../web/static/requests.js";
import { visitTo } from "../../web/static/visits.js";
import "./next_level.js";
import { ownTokens } from "./own_links.js";

const PAR_PAUSE = 2000;

/** The day that is shown, which stays the one to play even if midnight has passed. */
let shownDay = "";
/** @type {object | undefined} */
let latest;

function today() {
  const now = new Date();
  return new Date(+now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

async function refresh() {
  if (document.hidden) return;
  const mine = (latest = {});
  const [tokens, wanted] = [ownTokens(), () => latest === mine];
  const answer = await postUntilAnswered("/daily", { tokens, day: today() }, wanted);
  if (!(answer && wanted())) return;
  shownDay = answer.day;
  const asked = document.getElementById("play-daily"); // Its name may be half typed.
  showParts(answer.parts);
  const field = document.querySelector("#play-daily input");
  if (field instanceof HTMLInputElement && !asked) {
    field.value ||= tokens.map((token) => visitTo(token).name).find(Boolean) ?? "";
  }
  if (document.querySelector("[data-awaits-par]")) setTimeout(refresh, PAR_PAUSE);
}

onSubmit("#play-daily", (form) => {
  const name = fieldsOf(form).name || form.querySelector("input")?.placeholder;
  postAndGo("/daily/play", { tokens: ownTokens(), day: shownDay, name });
});
addEventListener("pageshow", ({ persisted }) => persisted && refresh());
document.addEventListener("visibilitychange", refresh);
refresh();
