// Bringing a sheet by choosing, dropping or pasting it, and starting a campaign from it.

import { confirmed, find } from "../../../web/static/dom.js";
import {
  fieldsOf,
  named,
  namesIn,
  onFile,
  onSubmit,
  postAndGo,
} from "../../../web/static/forms.js";
import { keepFields } from "../../../web/static/kept_fields.js";
import { showParts } from "../../../web/static/parts.js";
import { refresher } from "../../../web/static/refresh.js";
import { post } from "../../../web/static/requests.js";
import { recall, remember } from "../../../web/static/storage.js";
import "./kept.js";
import "./prices.js";
import { mergeQuery, noteShown, PASTED } from "./merging.js";

const UNREAD = "You have changed the pasted cells since they were read. Start without the changes?";

const shown = find("#shown", HTMLElement);
const cells = find("#cells", HTMLTextAreaElement);
const players = keepFields(shown, "players for cards");

const { now: read } = refresher(
  async (/** @type {File | undefined} */ file, wanted) => {
    shown.inert = true; // What it shows is no longer what was brought.
    const answer = file && (await post(named("/decks/read", file) + mergeQuery(file), file));
    if (wanted()) shown.inert = false;
    return answer;
  },
  (answer) => {
    shown.innerHTML = answer.shown;
    showParts({ kept: answer.kept });
    players.restore();
    noteShown();
    remember("cells-unread", false);
    history.replaceState(null, "", answer.key ? `?pack=${answer.key}` : location.pathname);
    shown.focus({ preventScroll: true });
    shown.scrollIntoView();
  },
);

const readCells = () => read(new File([cells.value], PASTED));

onFile("#sheet", read);
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  const [file] = event.dataTransfer?.files ?? [];
  if (!file) return;
  event.preventDefault();
  read(file);
});

cells.value ||= recall("pasted-cells", "");
cells.addEventListener("input", (event) => {
  remember("pasted-cells", cells.value);
  remember("cells-unread", cells.value.trim() !== "");
  if (event instanceof InputEvent && event.inputType === "insertFromPaste") readCells();
});
onSubmit("#paste", readCells);
find("#merge", HTMLInputElement).addEventListener("change", () => cells.value && readCells());
onSubmit("#start", async (form) => {
  if (recall("cells-unread", false) && !(await confirmed(UNREAD))) return;
  const names = namesIn(fieldsOf(form).players ?? "");
  await postAndGo("/new/talathen", { pack: form.dataset.key, players: names });
});
