// The editor's dialog. It holds no rule: it keeps a draft, and the server draws and checks that.

import { newDialog } from "../../../web/static/dialog.js";
import { confirmed, onClick } from "../../../web/static/dom.js";
import { onSubmit } from "../../../web/static/forms.js";
import { token } from "../../../web/static/live.js";
import { patch } from "../../../web/static/patch.js";
import { refresher, whileBusy } from "../../../web/static/refresh.js";
import { postUntilAnswered } from "../../../web/static/requests.js";
import { forget, recall, remember } from "../../../web/static/storage.js";
import { route } from "../../../web/static/table.js";
import { give } from "../../static/update.js";
import { askPrice, forgetPrice, showPrice } from "./price.js";
import { search } from "./search.js";

/**
 * @typedef {{ fields: Record<string, string> }} Draft The rest of it is the server's concern.
 * @typedef {{ about: string, draft: Draft | null }} Editing A new one is made at each change.
 * @typedef {Editing & { markup: string, orders: string[] | null, version: number }} Answer
 * @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control
 */

const DISPLACES = "You have begun another new one, and not saved it. Discard that?";

const dialog = newDialog("editor");
const body = dialog.appendChild(document.createElement("div"));
dialog.classList.add("wide");
body.className = "stack";

const sheet = document.head.appendChild(document.createElement("link"));
const styled = new Promise((done) => (sheet.onload = sheet.onerror = done));
Object.assign(sheet, { rel: "stylesheet", href: new URL("editor.css", import.meta.url).href });

/** @type {Editing | null} */
let editing = null;
let opening = false; // The dialog still shows what was open before.

/** @param {string} about */
const storedAs = (about) => `edit ${token} ${about}`;

const drawings = refresher(
  async (/** @type {string | undefined} */ words, wanted) => {
    const [action, part] = words?.split(" ") ?? [];
    const asked = editing;
    const current = () => wanted() && editing === asked;
    /** @type {Answer | null} */
    const answer =
      asked && (await postUntilAnswered(`${route}/editor`, { ...asked, action, part }, current));
    await styled;
    if (!current()) return null;
    if (!answer) opening = false;
    return answer;
  },
  (answer, action) => {
    if (action && action !== "save") return whileBusy(adopt(answer));
    paint(answer);
    if (action) whileBusy(save(answer));
  },
);

/** @param {string} about */
export function open(about) {
  editing = { about, draft: recall(storedAs(about), null) };
  opening = true;
  drawings.now();
}

/** @param {Answer} answer */
function paint({ about, draft, markup }) {
  const fresh = opening || about !== editing?.about;
  editing = { about, draft };
  opening = false;
  history.replaceState({ tab: history.state?.tab, editing: about }, "");
  if (fresh) body.replaceChildren();
  patch(body, markup);
  for (const control of /** @type {NodeListOf<Control>} */ (body.querySelectorAll("[name]"))) {
    const value = draft?.fields[control.name];
    if (value === undefined || valueOf(control) === value) continue;
    if (isSwitch(control)) control.checked = Boolean(value);
    else control.value = value;
  }
  showPrice(draft);
  if (!dialog.open) dialog.showModal();
  if (!fresh) return;
  dialog.scrollTop = 0;
  // On a phone, the keyboard would hide what has just opened.
  focus(matchMedia("(pointer: coarse)").matches ? "[data-close]" : "input, select");
}

/** @param {Answer} answer with a draft that takes the place of the open one, such as a duplicate */
async function adopt(answer) {
  const displaces = answer.about !== editing?.about && recall(storedAs(answer.about), null);
  if (displaces && !(await confirmed(DISPLACES))) return;
  if (editing) forget(storedAs(editing.about));
  keep(answer);
  paint(answer);
}

/** @param {Answer} answer */
async function save({ about, orders, version }) {
  if (!orders) return showFaults();
  const saved = editing;
  const done = () => {
    if (editing?.about === about && editing !== saved) return; // More has been typed meanwhile.
    forget(storedAs(about));
    if (editing === saved) close();
  };
  if (orders.length) await give(orders.join("\n"), done, version);
  else done();
}

function close() {
  editing = null;
  forgetPrice();
  history.replaceState({ tab: history.state?.tab }, "");
  dialog.close();
}

function showFaults() {
  for (const fault of body.querySelectorAll("details .fault"))
    fault.closest("details")?.toggleAttribute("open", true);
  focus("#outdated, [aria-invalid]");
}

/** @param {string} selector */
function focus(selector) {
  const first = body.querySelector(selector);
  if (first instanceof HTMLElement) first.focus();
}

/** @param {Editing} changed */
function keep({ about, draft }) {
  remember(storedAs(about), draft);
}

/**
 * @param {string} name
 * @param {string} value
 * @param {string[]} [cleared] the fields that mean nothing now, which the server fills in anew
 */
function setField(name, value, cleared = []) {
  if (!editing?.draft || opening) return;
  const fields = { ...editing.draft.fields, [name]: value };
  for (const other of cleared) delete fields[other];
  keep((editing = { ...editing, draft: { ...editing.draft, fields } }));
  drawings.soon();
}

/**
 * @param {Control} control
 * @returns {control is HTMLInputElement & { type: "checkbox" }}
 */
const isSwitch = (control) => control.type === "checkbox";

/** @param {Control} control */
const valueOf = (control) => (isSwitch(control) && !control.checked ? "" : control.value);

dialog.addEventListener("input", ({ target }) => {
  const control = /** @type {Control} */ (target);
  if (control.type === "search") return search(control.value);
  const slots = control.dataset.clears?.match(/\w+/g) ?? [];
  const cleared = slots.map((slot) => control.name.replace(/\w+$/, slot));
  setField(control.name, valueOf(control), cleared);
});
dialog.addEventListener("close", () => {
  if (!(opening || dialog.open)) close(); // Unless the next one has been asked for meanwhile.
});

onSubmit("#edit-form", () => drawings.now("save"));
onClick("edit-action", (action) => drawings.now(action));
onClick("edit-field", (name, button) => setField(name, button.getAttribute("value") ?? ""));
onClick("edit-price", async () => {
  await drawings.now(); // which fills in what the last change has left blank
  if (editing?.draft) askPrice(editing.draft);
});
onClick("edit-discard", () => {
  if (editing) forget(storedAs(editing.about));
  close();
});
