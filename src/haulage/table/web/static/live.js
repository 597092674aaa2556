// The socket on which a page hears that its table has changed.

import { showAlert, showRefusal } from "./dom.js";
import { OFFLINE } from "./requests.js";

const RECONNECT_PAUSE = 1000;
const LONGEST_SILENCE = 40_000; // The server sends a heartbeat every 15 seconds.
const NO_SUCH_TABLE = 4404;
const TRY_LATER = 1013;

export const token = location.pathname.split("/")[2] ?? "";

/**
 * @typedef {object} News
 * @property {number} revision
 * @property {boolean} first on this connection
 * @property {any} [update] the answer to the last `standingRequest`
 */

/** @type {((news: News) => unknown)[]} */
const followers = [];
let lost = false;

/** @type {(request: string) => void} Leave the request that the next change is to answer. */
export let standingRequest = () => {};

/** @param {(news: News) => unknown} changed Called on connecting, and after every change. */
export function follow(changed) {
  followers.push(changed);
}

export function connect() {
  const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/live`);
  const listening = new AbortController();
  const { signal } = listening;
  let watchdog = setTimeout(retry, LONGEST_SILENCE);
  let requests = 0;

  standingRequest = (request) => {
    if (socket.readyState !== WebSocket.OPEN) return;
    socket.send(request);
    requests += 1;
  };

  function hangUp() {
    clearTimeout(watchdog);
    listening.abort();
    socket.close();
  }

  function retry(reason = OFFLINE) {
    hangUp();
    lost = true;
    showAlert("offline", reason);
    setTimeout(connect, RECONNECT_PAUSE);
  }

  /** @param {MessageEvent} message */
  function hear({ data }) {
    clearTimeout(watchdog);
    watchdog = setTimeout(retry, LONGEST_SILENCE);
    if (lost) showRefusal(""); // It was about the lost connection.
    lost = false;
    showAlert("offline", "");
    if (!data) return;
    const news = JSON.parse(data);
    if (news.request !== requests) delete news.update; // A later request has overtaken it.
    for (const changed of followers) changed(news);
  }

  /** @param {CloseEvent} event */
  function closed({ code, reason }) {
    if (code !== NO_SUCH_TABLE) return retry(code === TRY_LATER ? reason : OFFLINE);
    hangUp();
    document.querySelector("main")?.toggleAttribute("hidden", true);
    showAlert("offline", reason);
  }

  // A phone that wakes may hold a dead socket for minutes without knowing.
  function woken() {
    if (document.hidden) return;
    hangUp();
    connect();
  }

  socket.addEventListener("open", () => socket.send(token), { signal });
  socket.addEventListener("message", hear, { signal });
  socket.addEventListener("close", closed, { signal });
  addEventListener("offline", () => retry(), { signal });
  document.addEventListener("visibilitychange", woken, { signal });
}
