// The photo that a map is traced over: shrunk on the way in, and kept apart from the draft.

import { recall } from "../../../web/static/storage.js";
import { find, onClick, showRefusal } from "../../../web/static/dom.js";
import { onFile } from "../../../web/static/forms.js";
import { post } from "../../../web/static/requests.js";
import { frame } from "./canvas.js";
import { change, state, keep, onChange } from "./state.js";
import { refit, turn } from "./draft.js";

const LONGEST_SIDE = 2000; // pixels
const LONGER_SIDE = 1600; // the longer side, in the drawing's units
const LARGEST = 800_000; // characters, so that two fit in what a browser lets a site keep
const QUALITY = 0.8;

/** @type {Map<string, string>} by the name that a draft knows them by */
const photos = new Map();
/** @returns {[string, string][]} */
const stored = () => recall("map photos", []);

export function currentPhoto() {
  const name = state.draft.photo;
  if (name && !photos.has(name)) for (const entry of stored()) photos.set(...entry);
  return photos.get(name ?? "") ?? null;
}

/**
 * The one that it replaces is kept too if there is room, for an undo after a reload.
 * @param {string} photo
 * @returns {string} its name
 */
export function keepPhoto(photo) {
  const name = crypto.getRandomValues(new Uint32Array(2)).join("-");
  const replaced = stored().filter(([n, old]) => n === state.draft.photo && old.length <= LARGEST);
  photos.set(name, photo);
  keep("map photos", [...(photo.length <= LARGEST ? replaced : []), [name, photo]]);
  return name;
}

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
  change((draft) => {
    draft.photo = keepPhoto(shrunk(image));
    refit(draft, [Math.ceil(image.width * scale), Math.ceil(image.height * scale)]);
  });
});

onClick("turn-photo", async () => {
  const encoded = currentPhoto()?.split(",")[1] ?? "";
  const bytes = Uint8Array.from(atob(encoded), (byte) => byte.charCodeAt(0));
  const image = await createImageBitmap(new Blob([bytes]));
  change((draft) => {
    draft.photo = keepPhoto(shrunk(image, true));
    turn(draft);
  });
});

onClick("remove-photo", () => change((draft) => (draft.photo = null)));

/** @type {NodeListOf<HTMLInputElement>} */
const switches = document.querySelectorAll("[data-keep-photo]");
for (const box of switches) {
  box.addEventListener("change", () => change((draft) => (draft.keep_photo = box.checked)));
}

/** @type {string | null} */
let shown = null;

onChange(async () => {
  const photo = currentPhoto();
  for (const box of switches) box.checked = state.draft.keep_photo;
  for (const id of ["#photo-tools", "#keep-photo"]) find(id, HTMLElement).hidden = !photo;
  frame.classList.toggle("tracing", photo !== null);
  if (photo === shown) return;
  shown = photo;
  const image = find("#photo", SVGElement);
  image.removeAttribute("href");
  // The page may only show images that come from the server.
  const answer = photo && (await post("/editor/photo", { photo }));
  if (answer && photo === shown) image.setAttribute("href", answer.address);
});
