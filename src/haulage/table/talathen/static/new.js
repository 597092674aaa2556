// The home page's form: a campaign with the built-in crew.

import { settings } from "./settings.js";
import { onStart } from "./start.js";

onStart("#new-talathen", (form) => {
  const { players, chief } = settings(form);
  return { players: players.split(",").filter((/** @type {string} */ name) => name.trim()), chief };
});
