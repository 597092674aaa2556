// Talking to the server.

import { showRefusal } from "./page.js";

/**
 * The server's answer, or null once the reason for there being none has been shown.
 * @param {string} path
 * @param {object} body
 * @returns {Promise<any>}
 */
export async function post(path, body) {
  try {
    const response = await fetch(path, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: body instanceof Blob ? body : JSON.stringify(body),
    });
    const answer = await response.json();
    if (response.ok) return answer;
    showRefusal(answer.error);
  } catch {
    showRefusal("The table did not answer. Check that Haulage is running, then try again.");
  }
  return null;
}

let unanswered = { move: "", version: -1, id: "" };

/**
 * A move that is sent again keeps its id, so that it is played once even if its answer was lost.
 * @param {string} token
 * @param {string} move
 * @param {number} version
 * @returns {Promise<boolean>} whether it stands
 */
export async function sendMove(token, move, version) {
  if (unanswered.move !== move || unanswered.version !== version) {
    // randomUUID does not exist on plain HTTP.
    unanswered = { move, version, id: crypto.getRandomValues(new Uint32Array(4)).join("-") };
  }
  return (await post(`/api/seats/${token}/moves`, unanswered)) !== null;
}
