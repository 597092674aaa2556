// Changing an element's contents in place. What stays is never made anew, so it keeps all that no
// script could copy: a half-typed number, the caret, an open list, a finger on a button.

const TELLING = /^(class|name|transform|data-.*)$/; // attributes

/** @typedef {Map<string, Element>} ById */

/**
 * @param {Element} part
 * @param {string} markup
 */
export function patch(part, markup) {
  const focused = part.contains(document.activeElement) ? document.activeElement : null;
  const fresh = /** @type {Element} */ (part.cloneNode());
  fresh.innerHTML = markup;
  patchChildren(part, fresh, new Map([...part.querySelectorAll("[id]")].map((e) => [e.id, e])));
  const heir = focused?.isConnected ? focused : part;
  if (focused && heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

/**
 * @param {Element} old
 * @param {Element} fresh
 * @param {ById} byId the part's old elements, wherever they were
 */
function patchChildren(old, fresh, byId) {
  /** @type {Record<string, Element[]>} */
  const alike = {};
  for (const child of old.children) if (!child.id) (alike[identity(child)] ??= []).push(child);

  const children = [...fresh.childNodes].map((child) => {
    if (!(child instanceof Element)) return child;
    const kept = child.id ? byId.get(child.id) : alike[identity(child)]?.shift();
    if (kept?.tagName === child.tagName) return patchElement(kept, child, byId);
    const mayHoldOld = byId.size && child.querySelector("[id]");
    if (mayHoldOld) return patchElement(/** @type {Element} */ (child.cloneNode()), child, byId);
    return child;
  });

  const wanted = new Set(children);
  for (const child of [...old.childNodes]) if (!wanted.has(child)) child.remove();
  let next = old.firstChild;
  for (const child of children) {
    if (child === next) next = child.nextSibling;
    else old.insertBefore(child, next);
  }
}

/**
 * What tells an element with no id from its siblings. A button never takes on another's meaning.
 * @param {Element} element
 */
function identity(element) {
  const telling = [...element.attributes].filter(({ name }) => TELLING.test(name));
  const label = element.matches("button, option") ? element.textContent : "";
  return JSON.stringify([element.tagName, label, ...telling.map(({ value }) => value)]);
}

/**
 * @param {Element} old
 * @param {Element} fresh
 * @param {ById} byId
 */
function patchElement(old, fresh, byId) {
  if (old.isEqualNode(fresh)) return old;
  if (old instanceof HTMLDetailsElement) fresh.toggleAttribute("open", old.open);
  const settle = entryOf(old);
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  patchChildren(old, fresh, byId);
  settle?.();
  return old;
}

/**
 * A function that leaves a control at what its user entered, or else at its new default.
 * A required menu whose choice has gone is left empty, so that its form asks for another.
 * @param {Element} control
 */
function entryOf(control) {
  if (control instanceof HTMLInputElement) {
    const { defaultValue, defaultChecked } = control;
    const untouched = control.value === defaultValue;
    return () => {
      if (control.defaultChecked !== defaultChecked) control.checked = control.defaultChecked;
      if (control.defaultValue !== defaultValue && untouched) control.value = control.defaultValue;
    };
  }
  if (control instanceof HTMLSelectElement) {
    const preset = () => [...control.options].find((option) => option.defaultSelected)?.value;
    const { value } = control;
    const untouched = value === (preset() ?? control.options[0]?.value);
    return () => {
      const offered = [...control.options].some((option) => option.value === value);
      const own = offered ? value : control.required ? "" : undefined;
      const chosen = untouched ? (preset() ?? own) : (own ?? preset());
      if (chosen !== undefined && chosen !== control.value) control.value = chosen;
    };
  }
}
