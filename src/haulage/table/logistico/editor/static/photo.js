// The photo that a map is traced over: shrunk on the way in, and kept apart from the draft.

import { find, onClick, showRefusal } from "../../../web/static/dom.js";
import { onFile } from "../../../web/static/forms.js";
import { enqueue, whileBusy } from "../../../web/static/refresh.js";
import { post } from "../../../web/static/requests.js";
import { frame } from "./canvas.js";
import { change, state, onChange } from "./state.js";
import { refit, turn } from "./draft.js";
import { keepPhoto, photoNamed } from "./photo_store.js";

const LONGEST_SIDE = 2000; // pixels
const LONGER_SIDE = 1600; // the longer side, in the drawing's units
const LARGEST = 800_000; // characters
const QUALITY = 0.8;
const LOST =
  "This browser no longer has the map’s photo. Under Start, choose it again or remove it.";

/**
 * As a JPEG, which also leaves out what the camera noted, such as where it was.
 * @param {ImageBitmap} image
 * @param {boolean} [turned] a quarter, clockwise
 */
function shrunk(image, turned = false) {
  const canvas = document.createElement("canvas");
  let scale = Math.min(1, LONGEST_SIDE / Math.max(image.width, image.height));
  for (; ; scale *= 0.85) {
    const width = Math.ceil(image.width * scale);
    const height = Math.ceil(image.height * scale);
    [canvas.width, canvas.height] = turned ? [height, width] : [width, height];
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    if (turned) pen.setTransform(0, 1, -1, 0, height, 0);
    pen.fillStyle = "white";
    pen.fillRect(0, 0, width, height);
    pen.imageSmoothingQuality = "high";
    pen.drawImage(image, 0, 0, width, height);
    const photo = canvas.toDataURL("image/jpeg", QUALITY);
    if (photo.length <= LARGEST) return photo;
  }
}

onFile("#photo-file", async (file) => {
  const image = await createImageBitmap(file).catch(() => null);
  if (!image) {
    return showRefusal(`This browser cannot read ${file.name} as a photo. Try a JPEG or a PNG.`);
  }
  const scale = LONGER_SIDE / Math.max(image.width, image.height);
  const name = await keepPhoto(shrunk(image));
  change((draft) => {
    draft.photo = name;
    refit(draft, [Math.ceil(image.width * scale), Math.ceil(image.height * scale)]);
  });
});

async function turnPhoto() {
  const before = state.draft.photo;
  const encoded = (await photoNamed(before))?.split(",")[1];
  if (!encoded) return;
  const bytes = Uint8Array.from(atob(encoded), (byte) => byte.charCodeAt(0));
  const name = await keepPhoto(shrunk(await createImageBitmap(new Blob([bytes])), true));
  if (state.draft.photo !== before) return; // An undo came between.
  change((draft) => {
    draft.photo = name;
    turn(draft);
  });
}

// One at a time, or two quick clicks would turn the places twice and the photo once.
onClick("turn-photo", () => enqueue(turnPhoto));

onClick("remove-photo", () => change((draft) => (draft.photo = null)));

/** @type {NodeListOf<HTMLInputElement>} */
const switches = document.querySelectorAll("[data-keep-photo]");
for (const box of switches) {
  box.addEventListener("change", () => change((draft) => (draft.keep_photo = box.checked)));
}

/** @type {string | null | undefined} the name of the photo that is shown, or on its way */
let shown;

/** @param {string | null} name */
async function show(name) {
  const image = find("#photo", SVGElement);
  image.removeAttribute("href");
  for (const id of ["#photo-tools", "#keep-photo"]) find(id, HTMLElement).hidden = !name;
  const photo = await photoNamed(name);
  if (name !== shown) return;
  frame.classList.toggle("tracing", photo !== null);
  if (!photo) return name && showRefusal(LOST);
  // The page may only show images that come from the server.
  const answer = await post("/editor/photo", { photo });
  if (name !== shown) return;
  if (answer) image.setAttribute("href", answer.address);
  else shown = undefined; // The next change asks again.
}

onChange(() => {
  for (const box of switches) box.checked = state.draft.keep_photo;
  if (state.draft.photo !== shown) whileBusy(show((shown = state.draft.photo)));
});
