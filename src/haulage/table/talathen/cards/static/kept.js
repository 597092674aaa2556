// Renaming and removing kept decks.

import { find, onClick } from "../../../web/static/dom.js";
import { onSubmit } from "../../../web/static/forms.js";
import { showParts } from "../../../web/static/parts.js";
import { post } from "../../../web/static/requests.js";

const dialog = find("#renaming", HTMLDialogElement);
const name = find("[name=name]", HTMLInputElement, dialog);

showParts({}); // This words the times in the list that came with the page.

onClick("rename", (key, button) => {
  dialog.dataset.key = key;
  name.value = button.getAttribute("data-name") ?? "";
  dialog.showModal();
  name.select();
});
onClick("cancel", () => dialog.close());
onSubmit("#rename", async () => {
  if (await post(`/decks/${dialog.dataset.key}/rename`, { name: name.value })) location.reload();
});

onClick("remove", async (listed) => {
  const keys = listed.split(" ");
  if (!(await post("/decks/remove", { keys }))) return;
  const shown = new URLSearchParams(location.search).get("pack") ?? "";
  if (keys.includes(shown)) history.replaceState(null, "", `${location.pathname}#kept`);
  location.reload();
});
