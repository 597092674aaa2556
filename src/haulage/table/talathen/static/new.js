// The home page's form: a campaign with the built-in crew.

import { find } from "../../web/static/dom.js";
import { fieldsOf, namesIn } from "../../web/static/forms.js";
import { keepFields } from "../../web/static/kept_fields.js";
import { onStart } from "./start.js";

keepFields(find("#new-talathen", HTMLFormElement), "new campaign");

onStart("#new-talathen", (form) => {
  const { players, chief } = fieldsOf(form);
  return { players: namesIn(players), chief };
});
