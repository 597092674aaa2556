// Sending a message, pointing to one that this browser has not yet seen, and opening the notes.

import { find, onClick, showRefusal } from "./dom.js";
import { token } from "./live.js";
import { postUntilAnswered } from "./requests.js";
import { recall, remember, rememberBox } from "./storage.js";
import { enqueueTap } from "./taps.js";

/** @typedef {{ text: string, id: string }} Message */

const NO_NOTES = "Your notes could not be opened. Reload this page once you have a connection.";
const [DRAFT, UNSENT, READ] = [`draft ${token}`, `unsent ${token}`, `read ${token}`];
const box = document.querySelector("#say input");
const unread = find("#unread", HTMLElement);
const unsent = () => recall(UNSENT, /** @type {Message[]} */ ([]));
let read = 0; // how many messages, in a browser that remembers nothing

/** @param {HTMLInputElement} box */
function takeMessages(box) {
  /** @param {string} text */
  const draft = (text) => remember(DRAFT, (box.value = text));

  /** @param {Message} message which is kept until it is answered, and put back if it is refused */
  function send(message) {
    enqueueTap(`“${message.text.slice(0, 80)}”`, async () => {
      const stands = await postUntilAnswered(`/api/seats/${token}/messages`, message);
      if (!stands) draft(`${box.value} ${message.text}`.trim());
      const rest = unsent().filter(({ id }) => id !== message.id);
      remember(UNSENT, rest);
    });
  }

  box.value ||= recall(DRAFT, "");
  box.addEventListener("input", () => remember(DRAFT, box.value));
  box.form?.addEventListener("submit", (event) => {
    event.preventDefault();
    const message = { text: box.value.trim(), id: String(Math.random()) };
    if (!message.text) return box.focus();
    remember(UNSENT, [...unsent(), message]);
    draft("");
    send(message);
    find(".log", Element).scrollTo(0, 0);
  });
  unsent().forEach(send);
}

const latest = () => unread.querySelector("button");
const inLog = () => document.querySelector(`.said [datetime="${latest()?.dataset.at}"]`);

/** @param {boolean} seen whether the latest message is in sight */
function mark(seen) {
  const button = latest();
  const count = Number(button?.dataset.unread ?? 0);
  if (seen || button?.hasAttribute("data-own")) remember(READ, (read = count));
  const missed = count - recall(READ, read);
  unread.hidden = missed <= 0;
  unread.dataset.more = missed > 1 ? `+${missed - 1}` : "";
}

/** @type {IntersectionObserver | undefined} */
let sight;

function look() {
  sight?.disconnect();
  const line = inLog();
  if (!line) return mark(false);
  // What a page pins to its foot may lie over the log.
  const covered = document.querySelector(".pinned")?.clientHeight ?? 0;
  sight = new IntersectionObserver(
    (changes) => mark(!document.hidden && changes.some((each) => each.isIntersecting)),
    { threshold: 0.9, rootMargin: `0px 0px ${-covered}px` },
  );
  sight.observe(line);
}

look();
document.addEventListener("parts", look);
document.addEventListener("visibilitychange", look);
onClick("unread", () => {
  (inLog() ?? document.querySelector("#earlier"))?.scrollIntoView({ block: "center" });
  mark(true);
});

const loadNotes = () => import("./notes.js").catch(() => showRefusal(NO_NOTES));
document.querySelector("#private")?.addEventListener("toggle", loadNotes);
if (recall(`notes ${token}`, null)) loadNotes(); // They have yet to be saved.

// A game's keys, such as Backspace, must not act on what is being typed.
for (const field of document.querySelectorAll("#say, #notes")) {
  field.addEventListener("keydown", (event) => event.stopPropagation());
}
if (box instanceof HTMLInputElement) takeMessages(box);

const inWords = document.querySelector("#log-words");
if (inWords instanceof HTMLInputElement) rememberBox(inWords);
