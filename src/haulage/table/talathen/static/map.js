// Handing the map's points to its stylesheet, since the pages' policy allows no style attribute.

const POINTS = ["wide", "narrow", "place", "wide-size", "narrow-size", "wide-home", "narrow-home"];

/**
 * Set `--NAME-x` and `--NAME-y`.
 * @param {HTMLElement} element
 * @param {string} name
 * @param {(string | number)[]} point
 */
export function setPoint(element, name, [x, y]) {
  element.style.setProperty(`--${name}-x`, String(x));
  element.style.setProperty(`--${name}-y`, String(y));
}

export function setPoints() {
  for (const name of POINTS) {
    for (const element of document.querySelectorAll(`#map [data-${name}]`)) {
      const point = element.getAttribute(`data-${name}`)?.split(" ");
      if (point && element instanceof HTMLElement) setPoint(element, name, point);
    }
  }
}

document.addEventListener("parts", setPoints);
setPoints();
