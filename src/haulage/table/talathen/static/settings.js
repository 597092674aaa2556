// Reading named controls as JSON.

/**
 * @param {ParentNode} within
 * @param {string} [selector]
 * @returns {Record<string, any>}
 */
export function settings(within, selector = "[name]") {
  /** @type {NodeListOf<HTMLInputElement | HTMLSelectElement>} */
  const controls = within.querySelectorAll(selector);
  return Object.fromEntries([...controls].map((control) => [control.name, value(control)]));
}

/** @param {HTMLInputElement | HTMLSelectElement} control */
function value(control) {
  if (control instanceof HTMLSelectElement) {
    const numeric = control.hasAttribute("data-ruling") && /^\d+$/.test(control.value);
    return numeric ? Number(control.value) : control.value;
  }
  if (["checkbox", "radio"].includes(control.type)) return control.checked;
  return control.type === "number" ? control.valueAsNumber : control.value.trim();
}
