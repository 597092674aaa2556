// The home page's form: a campaign with the built-in crew.

import { fieldsOf, namesIn } from "../../web/static/forms.js";
import { onStart } from "./start.js";

onStart("#new-talathen", (form) => {
  const { players, chief } = fieldsOf(form);
  return { players: namesIn(players), chief };
});
