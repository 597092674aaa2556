// The home page's form: a campaign with the built-in crew.

import { find } from "../../static/page.js";
import { onStart } from "./start.js";

onStart("#new-talathen", (form) => {
  const typed = find("[name=players]", HTMLInputElement, form).value;
  return { players: typed.split(",").filter((name) => name.trim()) };
});
