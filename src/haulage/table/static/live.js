// Keeping a table's page in step with the server.

import { find, showRefusal } from "./page.js";

const RECONNECT_PAUSE = 1000;

export const token = location.pathname.split("/")[2] ?? "";

/** @param {() => void} changed Called at once, and after every change or reconnection. */
export function follow(changed) {
  const offline = find("#offline", HTMLElement);
  const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/live`);
  socket.onopen = () => socket.send(token);
  socket.onmessage = () => {
    if (!offline.hidden) showRefusal(""); // It was about the lost connection.
    offline.hidden = true;
    changed();
  };
  socket.onclose = () => {
    offline.hidden = false;
    setTimeout(() => follow(changed), RECONNECT_PAUSE);
  };
}

let queue = Promise.resolve();
let waiting = 0;

/**
 * Run tasks one after another, so that a late answer never overwrites a newer one.
 * @param {() => Promise<unknown>} task
 */
export function inTurn(task) {
  document.body.ariaBusy = String(++waiting > 0);
  queue = queue
    .then(task)
    .catch(reportError)
    .then(() => void (document.body.ariaBusy = String(--waiting > 0)));
}
