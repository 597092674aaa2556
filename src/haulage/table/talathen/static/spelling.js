// Spelling an order from a form. `controls.html` describes the attributes.

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLFieldSetElement} Control */
/** @typedef {{ order: string, missing: string }} Spelt `missing` says what to fill in first */

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 * @returns {Spelt}
 */
export function spell(form, button) {
  const {
    verb = form.dataset.verb ?? "",
    tail = "",
    first = "",
    then = "",
  } = button?.dataset ?? {};
  const controls = /** @type {Control[]} */ ([...form.querySelectorAll("[data-word]")]);
  const lines = [...form.querySelectorAll("[data-line]")];
  const spelt = (lines.length ? lines : [null])
    .filter((line) => !line?.querySelector("[type=checkbox]:not(:checked)"))
    .map((line) => {
      const own = controls.filter((each) => [line, null].includes(each.closest("[data-line]")));
      return spellOne(verb + (line?.getAttribute("data-line") ?? ""), own, tail);
    });
  const order = [first, ...spelt.map((each) => each.order), then].filter(Boolean).join("\n");
  return (
    spelt.find((each) => each.missing) ?? { order, missing: order ? "" : "Tick a change first." }
  );
}

/**
 * @param {string} verb
 * @param {Control[]} controls
 * @param {string} tail
 * @returns {Spelt}
 */
function spellOne(verb, controls, tail) {
  const words = [verb];
  const isNote = (/** @type {Control} */ control) => Number(control.dataset.word === ":");
  for (const control of [...controls].sort((one, other) => isNote(one) - isNote(other))) {
    const { word = "", only = verb, quote, required } = control.dataset;
    const typed = control instanceof HTMLFieldSetElement ? list(control) : control.value.trim();
    const value = typed || control.dataset.default;
    if (!value && required) return { order: "", missing: required };
    if (value && only === verb)
      words.push(word, quote === undefined ? value : JSON.stringify(value));
  }
  words.push(tail);
  const spaced = words.filter(Boolean).map((word) => (word.startsWith(",") ? word : ` ${word}`));
  return { order: spaced.join("").trim(), missing: "" };
}

/** @param {HTMLFieldSetElement} fieldset */
function list(fieldset) {
  const items = [...fieldset.querySelectorAll("input")].map((input) => {
    const { key = input.closest("[data-item]")?.querySelector("select")?.value } = input.dataset;
    if (input.type === "checkbox") return input.checked ? key : "";
    return key && Number(input.value) ? `${Number(input.value)} ${key}` : "";
  });
  return items.filter(Boolean).join(", ");
}
