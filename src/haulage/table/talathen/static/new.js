// The set-up form: a campaign on the built-in cards or a kept deck, with its crew.

import { find, onClick } from "../../web/static/dom.js";
import { fieldsOf, namesIn, postAndGo, revert } from "../../web/static/forms.js";
import { keepFields } from "../../web/static/kept_fields.js";
import { onStart } from "./start.js";

const form = find("#new-talathen", HTMLFormElement);
const { pack } = form.dataset;

onStart("#new-talathen", keepFields(form, "new campaign"), () => {
  const { players = "", chief, fighter_commander } = fieldsOf(form);
  return { pack, players: namesIn(players), chief, fighter_commander };
});
onClick("playtest-economy", () =>
  postAndGo(`/lab/new/cards/${pack}?ask=true`, {
    rulings: fieldsOf(form, "[data-ruling]"),
    ...fieldsOf(form, "[name=house_rules]"),
  }),
);

// A deck has its own rulings and players, so the form is drawn anew. What was typed is kept.
form.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLSelectElement && target.id === "deck")) return;
  location.replace(`?pack=${target.value}`);
  revert(target); // Until that page has come, this one starts the deck that it was drawn for.
});
