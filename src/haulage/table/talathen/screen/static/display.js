// The display itself: keeping it awake, full screen, and hiding the controls while nobody points.

import { find } from "../../../web/static/dom.js";

const IDLE_AFTER = 4000; // milliseconds

/** Browsers allow it only over HTTPS or on the server's own computer, and let go when hidden. */
function keepAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}
keepAwake();
document.addEventListener("visibilitychange", keepAwake);
addEventListener("click", keepAwake, { once: true }); // Safari may want a gesture first.

const button = find("#full-screen", HTMLButtonElement);
button.hidden = !document.fullscreenEnabled;
button.addEventListener("click", () => {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
});
document.addEventListener("fullscreenchange", () => {
  button.textContent = document.fullscreenElement ? "Leave full screen" : "Full screen";
});

let timer = 0;
function showControls() {
  document.body.classList.remove("unattended");
  clearTimeout(timer);
  timer = setTimeout(() => document.body.classList.add("unattended"), IDLE_AFTER);
}
showControls();
for (const event of ["pointermove", "pointerdown", "keydown"])
  addEventListener(event, showControls);
