// The socket on which a page hears that its table has changed.

import { alertText, showAlert } from "./dom.js";
import { NO_ANSWER, OFFLINE } from "./requests.js";

const RECONNECT_PAUSE = 1000;
const NO_TABLE_PAUSE = 3000; // It may be brought back, or restored.
const LONGEST_SILENCE = 40_000; // The server sends a heartbeat every 15 seconds.
const HEALTH_WAIT = 10_000;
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
let lost = ""; // why the last connection ended

/** @type {(request: string) => void} Leave the request that the next change is to answer. */
export let standingRequest = () => {};

/** @param {(news: News) => unknown} changed Called on connecting, and after every change. */
export function follow(changed) {
  followers.push(changed);
}

/** @param {boolean} shown */
const showTable = (shown) => document.querySelector("main")?.toggleAttribute("hidden", !shown);

/** Firefox holds a socket back by up to a minute once several have failed, so ask by HTTP first. */
async function reconnect() {
  const signal = AbortSignal.timeout(HEALTH_WAIT);
  const answer = await fetch("/api/health", { signal }).catch(() => null);
  if (answer?.ok) connect();
  else setTimeout(reconnect, RECONNECT_PAUSE);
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

  function retry(reason = OFFLINE, pause = RECONNECT_PAUSE) {
    hangUp();
    lost = reason;
    showAlert("offline", reason);
    setTimeout(reconnect, pause);
  }

  /** @param {MessageEvent} message */
  function hear({ data }) {
    clearTimeout(watchdog);
    watchdog = setTimeout(retry, LONGEST_SILENCE);
    if (lost && [lost, NO_ANSWER].includes(alertText("refusal"))) showAlert("refusal", "");
    lost = "";
    showTable(true);
    showAlert("offline", "");
    if (!data) return;
    const news = JSON.parse(data);
    if (news.request !== requests) delete news.update; // A later request has overtaken it.
    for (const changed of followers) changed(news);
  }

  /** @param {CloseEvent} event */
  function closed({ code, reason }) {
    if (code !== NO_SUCH_TABLE) return retry(code === TRY_LATER ? reason : OFFLINE);
    showTable(false);
    retry(reason, NO_TABLE_PAUSE);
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
