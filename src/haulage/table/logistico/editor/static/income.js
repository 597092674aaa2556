// The income table, and the rules that a map of another size needs changed.

import { find } from "../../../web/static/dom.js";
import { change, state, onChange } from "./state.js";
import { setRounds } from "./draft.js";
import { bind, display, numberIn } from "./fields.js";

const table = find("#income", HTMLTableSectionElement);
const blankRow = find("#income-row", HTMLTemplateElement).content;
const rounds = find("#rounds", HTMLInputElement);

for (const input of document.querySelectorAll("[data-rule]")) {
  const rule = input.getAttribute("data-rule") ?? "";
  bind(
    `[data-rule=${rule}]`,
    () => state.draft.rules[rule],
    (typed) => (state.draft.rules[rule] = numberIn(typed)),
  );
}

// Not while it is typed: on the way to 12, a table of 1 round would lose its rows.
rounds.addEventListener("change", () => {
  if (rounds.reportValidity()) change((draft) => setRounds(draft, rounds.valueAsNumber));
});

function addRow() {
  const round = table.rows.length;
  table.append(blankRow.cloneNode(true));
  const row = find("tr:last-child", HTMLElement, table);
  find("th", HTMLElement, row).append(String(round + 1));
  row.querySelectorAll("input").forEach((input, column) => {
    const heading = table.parentElement?.querySelectorAll("thead th")[column + 1]?.textContent;
    const label = (input.ariaLabel = `${heading} in round ${round + 1}`);
    input.addEventListener("input", () => {
      const figure = { [input.name]: numberIn(input) };
      change(({ rules }) => Object.assign(rules.income[round] ?? {}, figure), label);
    });
  });
}

onChange(() => {
  const { income } = state.draft.rules;
  if (table.rows.length !== income.length) display(rounds, income.length);
  while (table.rows.length > income.length) table.deleteRow(-1);
  while (table.rows.length < income.length) addRow();
  income.forEach((row, round) => {
    for (const input of table.rows[round]?.querySelectorAll("input") ?? []) {
      display(input, row[input.name]);
    }
  });
});
