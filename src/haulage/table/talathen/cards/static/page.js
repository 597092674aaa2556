// Bringing a sheet by choosing, dropping or pasting it, and starting a campaign from it.

import { find } from "../../../web/static/dom.js";
import {
  fieldsOf,
  named,
  namesIn,
  onFile,
  onSubmit,
  postAndGo,
} from "../../../web/static/forms.js";
import { refresher } from "../../../web/static/refresh.js";
import { post } from "../../../web/static/requests.js";
import { recall, remember } from "../../../web/static/storage.js";

const shown = find("#shown", HTMLElement);
const cells = find("#cells", HTMLTextAreaElement);

const { now: read } = refresher(
  async (/** @type {File | undefined} */ file, wanted) => {
    shown.inert = true; // What it shows is no longer what was brought.
    const answer = file && (await post(named("/decks/read", file), file));
    if (wanted()) shown.inert = false;
    return answer;
  },
  (answer) => {
    shown.innerHTML = answer.shown;
    history.replaceState(null, "", answer.key ? `?pack=${answer.key}` : location.pathname);
    shown.focus({ preventScroll: true });
    shown.scrollIntoView();
  },
);

function readCells() {
  remember("pasted-cells", cells.value);
  return read(new File([cells.value], "Pasted cells"));
}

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
  if (event instanceof InputEvent && event.inputType === "insertFromPaste") readCells();
  else remember("pasted-cells", cells.value);
});
onSubmit("#paste", readCells);
onSubmit("#start", (form) =>
  postAndGo("/new/talathen", { pack: form.dataset.key, players: namesIn(fieldsOf(form).players) }),
);
