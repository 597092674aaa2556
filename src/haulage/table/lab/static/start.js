// Starting a playtest from any page. A button's `data-playtest` says of what.

import { onClick } from "../../static/page.js";
import { post } from "../../static/requests.js";
import { settings } from "../../talathen/static/settings.js";

/**
 * @param {string} subject
 * @param {object} body
 */
export async function playtest(subject, body) {
  const link = await post(`/lab/new/${subject}`, body);
  if (link) location.assign(`/lab/${link.token}`);
}

onClick("playtest", (subject, button) => {
  const form = button.closest("form");
  return playtest(subject, form ? { rulings: settings(form, "[data-ruling]") } : {});
});
