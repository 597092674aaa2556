// Telling a player who is looking elsewhere that it is their turn.

import { find } from "./dom.js";
import { remember, rememberBox } from "./storage.js";

const CHIME = [660, 880]; // hertz
const NOTE = 0.14; // seconds
const TOO_LATE = 1000; // milliseconds

const sound = rememberBox(find("#sound", HTMLInputElement));
const notify = rememberBox(find("#notify", HTMLInputElement));
/** @type {AudioContext | undefined} */
let audio;

/** @param {string} news */
export function signalTurn(news) {
  if (sound.checked) chime();
  if (!notify.checked || document.hasFocus()) return;
  try {
    new Notification("Haulage", { body: news, tag: "turn" }).onclick = () => focus();
  } catch {
    forgoNotifications(); // Phones grant the permission, and then refuse a page's own.
  }
}

/** Safari lets sound start only within a tap or a key press, and interrupts it for a call or a nap. */
async function runningAudio() {
  audio ??= new AudioContext();
  if (audio.state !== "running") await audio.resume().catch(() => {});
  return audio.state === "running" ? audio : null;
}

async function chime() {
  const asked = Date.now();
  const audio = await runningAudio();
  if (!audio || Date.now() - asked > TOO_LATE) return; // It may have waited for the player's tap.
  for (const [index, frequency] of CHIME.entries()) {
    const start = audio.currentTime + index * NOTE;
    const tone = new OscillatorNode(audio, { frequency });
    const fade = new GainNode(audio);
    fade.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + 3 * NOTE);
    tone.connect(fade).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 3 * NOTE);
  }
}

function forgoNotifications() {
  notify.checked = false;
  remember("notify", false);
  find("#no-notify", HTMLElement).hidden = false;
}

// The permission may have been withdrawn since the box was ticked.
if (notify.checked && self.Notification?.permission !== "granted") forgoNotifications();
for (const gesture of ["click", "touchend", "keydown"]) {
  addEventListener(gesture, () => sound.checked && runningAudio(), { capture: true });
}
sound.addEventListener("change", () => sound.checked && chime());
notify.addEventListener("change", async () => {
  if (!notify.checked) return;
  const allowed = "Notification" in self && (await Notification.requestPermission()) === "granted";
  if (!allowed) forgoNotifications();
});
