// On the home page: a playtest of a file.

import { find } from "../../static/page.js";
import { playtest } from "./start.js";

const chooser = find("#playtest-file", HTMLInputElement);
chooser.addEventListener("change", async () => {
  const [file] = chooser.files ?? [];
  if (file) await playtest(`file?${new URLSearchParams({ name: file.name })}`, file);
  chooser.value = ""; // So that the same file can be chosen again once it is mended.
});
