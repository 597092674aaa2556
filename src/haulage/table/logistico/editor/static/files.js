// A map coming in, and going out: to a file, to a preview, or to a new game.

import { find, onClick, showRefusal } from "../../../web/static/dom.js";
import { onFile } from "../../../web/static/forms.js";
import { post } from "../../../web/static/requests.js";
import { BLANK, change, state, keep, onChange } from "./state.js";
import { bind } from "./fields.js";
import { currentPhoto, keepPhoto } from "./photo.js";
import { review } from "./review.js";

/** @param {{ draft: import("./draft.js").Draft, photo?: string | null } | null} opened */
function open(opened) {
  if (!opened) return;
  const photo = opened.photo ? keepPhoto(opened.photo) : null;
  state.chosen = null;
  change((draft) => Object.assign(draft, opened.draft, { photo }));
}

onClick("open", async (_, button) => {
  const map = find("#source", HTMLSelectElement).value;
  button.toggleAttribute("disabled", true);
  open(map ? await post("/editor/choice/draft", { map }) : { draft: JSON.parse(BLANK) });
  button.toggleAttribute("disabled", false);
});
onFile("#pack-file", async (file) => {
  const opened = await post("/editor/file/draft", file);
  open(opened);
  if (opened) showRefusal(opened.warnings.join("\n"));
});

const finished = () => ({
  draft: state.draft,
  photo: state.draft.keep_photo ? currentPhoto() : null,
});

async function packFile() {
  const answer = await post("/editor/pack", finished());
  const name = state.draft.name.trim().replace(/[^\p{L}\p{N}]+/gu, "-") || "map";
  return answer && { name: `${name.toLowerCase()}.json`, text: String(answer.file) };
}

/** @type {Record<string, () => Promise<void>>} */
const WAYS_OUT = {
  async play() {
    const file = await packFile();
    if (file && keep("map to play", file)) location.assign("/#edited");
  },
  async preview() {
    const answer = await post("/editor/board", finished());
    if (!answer) return;
    find("#preview-board", HTMLElement).innerHTML = answer.board;
    find("#preview", HTMLDialogElement).showModal();
  },
  async print() {
    find("[name=finished]", HTMLInputElement).value = JSON.stringify(finished());
    find("#printer", HTMLFormElement).submit();
  },
  async download() {
    const file = await packFile();
    if (!file) return;
    const href = URL.createObjectURL(new Blob([file.text], { type: "application/json" }));
    Object.assign(document.createElement("a"), { href, download: file.name }).click();
  },
};
onClick("finish", (way) => WAYS_OUT[way]?.());

for (const key of /** @type {const} */ (["name", "about"])) {
  bind(
    `#map-${key}`,
    () => state.draft[key],
    ({ value }) => (state.draft[key] = value),
  );
}

onChange(() => {
  for (const button of document.querySelectorAll("[data-finish]")) {
    button.toggleAttribute("disabled", review.faults.length > 0);
  }
});
