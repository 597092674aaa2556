// What the Logistico page's clicks and keys do.

import { follow, inTurn, token } from "../../static/live.js";
import { confirmed, find, onClick, showRefusal } from "../../static/page.js";
import { post, sendMove } from "../../static/requests.js";
import { browse, replayKeys } from "./replay.js";
import { plan, scene, show, showing } from "./scene.js";

/** @typedef {import("./scene.js").Desk} Desk */

const BRANCH_WARNING =
  "Open this position as a new table? You will see every bonus card, so the others are told.";

/**
 * @param {string} wish
 * @param {object} [body]
 */
function send(wish, body = {}) {
  return post(`/t/${token}/logistico/${wish}`, body);
}

/**
 * @param {string} wish
 * @param {object} [body]
 */
function ask(wish, body) {
  inTurn(async () => {
    await send(wish, body);
    await show();
  });
}

/**
 * @param {string} wish
 * @param {object} [body]
 */
function openTable(wish, body) {
  inTurn(async () => {
    const table = await send(wish, body);
    if (table) location.assign(`/t/${table.token}`);
  });
}

/**
 * Work on the turn that was in sight at the click, and never on one that has come since.
 * @param {(desk: Desk, seen: import("./scene.js").Scene) => Promise<unknown>} work
 * @param {Element} [button] which was in sight, however long its question was open
 */
function atDesk(work, button) {
  const turn = button?.getAttribute("data-turn") ?? scene?.desk?.turn;
  inTurn(async () => {
    if (!scene?.desk || scene.desk.turn !== turn || scene.at < scene.played) return;
    showRefusal("");
    await work(scene.desk, scene);
  });
}

/** @param {Desk} desk */
async function unqueue({ queued, seat }) {
  return !queued || (await send("plan", { seat, played: scene?.played, move: null }));
}

/**
 * A click that changes a ready plan makes it a draft again. A stray one leaves it ready.
 * @param {string} click
 * @param {Element} [button]
 */
function extend(click, button) {
  if (scene?.desk && scene.at < scene.played) showRefusal("This is a replay. Go back to play.");
  atDesk(async (before) => {
    await show(click);
    const after = scene?.desk;
    if (after?.queued && after.draft !== before.draft && (await unqueue(after))) await show();
  }, button);
}

/**
 * @param {Desk} desk
 * @param {string} last
 */
function ending(desk, last) {
  return [desk.draft, last].filter(Boolean).join(", ");
}

function undo() {
  atDesk(async (desk) => {
    if (await unqueue(desk)) plan.drafts.pop();
    await show();
  });
}

async function branch() {
  const played = scene?.at;
  if (scene?.over || (await confirmed(BRANCH_WARNING))) openTable("branch", { played });
}

/** @type {Record<string, () => unknown>} */
const buttons = {
  back: undo,
  branch,
  hint: () => ask("hint", { seat: scene?.desk?.seat }),
  review: () => {
    find("#ask-review", HTMLElement).textContent = "Reviewing…";
    ask("review");
  },
  unqueue: () => atDesk((desk) => unqueue(desk).then(() => show())),
  present: () => browse(Infinity),
  rematch: () => openTable("rematch"),
  "leave-lesson": () => ask("leave-lesson"),
  uncover: () =>
    atDesk(() => {
      showing.uncovered = !showing.uncovered;
      return show();
    }),
  earlier: () => {
    showing.log_pages += 1;
    inTurn(show);
  },
};

onClick("do", (name) => buttons[name]?.());
onClick("target", (target) => extend(target));
onClick("step", (step, button) => extend(`step ${step}`, button));
onClick("finish", (last, button) =>
  atDesk(async (desk, { version }) => {
    if (desk.mover) await sendMove(desk.mover, ending(desk, last), version);
    await show();
  }, button),
);
onClick("queue", (last, button) =>
  atDesk(async (desk, { played }) => {
    await send("plan", { seat: desk.seat, played, move: ending(desk, last) });
    await show();
  }, button),
);
onClick("resting", (seat, box) =>
  ask("standing-order", { seat: Number(seat), resting: box.matches(":checked") }),
);
onClick("try", (move) =>
  atDesk(async (desk) => {
    if (await unqueue(desk)) plan.drafts.push(move);
    await show();
  }),
);
onClick("allow-hints", (_, box) => ask("allow-hints", { allowed: box.matches(":checked") }));
onClick("regret", (move) => ask("take-back", { move: Number(move) }));
onClick("agree", (move) => ask("answer", { move: Number(move), agree: true }));
onClick("decline", (move) => ask("answer", { move: Number(move), agree: false }));

find("#turn", HTMLElement).addEventListener("submit", (event) => {
  event.preventDefault();
  const target = find("#errands select", HTMLSelectElement).value;
  extend(target);
});

find("#turn", HTMLElement).addEventListener(
  "toggle",
  ({ target }) => {
    if (!(target instanceof HTMLDetailsElement) || target.open === showing.listing) return;
    showing.listing = target.open;
    inTurn(show);
  },
  { capture: true },
);

document.addEventListener("keydown", (event) => {
  const { key, target, ctrlKey, metaKey, altKey } = event;
  if (event.defaultPrevented || !(target instanceof Element) || target.closest("dialog")) return;
  if (key === "Enter" && (ctrlKey || metaKey)) {
    event.preventDefault();
    document.getElementById("confirm")?.click(); // The button knows whether it may.
  } else if (!(ctrlKey || metaKey || altKey)) {
    const replaying = target.closest("select, input[type=range], [popover]")
      ? null
      : replayKeys[key];
    const action = key === "Backspace" ? undo : replaying;
    if (action) event.preventDefault();
    action?.();
  }
});

follow(() => inTurn(show));
