// Making what a `data-fit` box holds fit into it. The type never shrinks below the least size:
// the box takes denser layouts from the stylesheet, and then its lists end in "and 5 more".

const DENSITIES = ["dense", "denser"]; // classes, each on top of the last

/** @param {Element} within */
export function fitAll(within) {
  for (const box of within.querySelectorAll("[data-fit]")) fit(box);
}

/** @param {Element} box */
function fit(box) {
  const overflows = () =>
    box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;
  box.classList.remove(...DENSITIES);
  for (const more of box.querySelectorAll(".and-more")) more.remove();
  for (const item of box.querySelectorAll("li[hidden]")) item.removeAttribute("hidden");

  for (const density of DENSITIES) if (overflows()) box.classList.add(density);
  while (overflows()) {
    const list = listToShorten(box);
    if (!list) return;
    shorten(list);
  }
}

/** @param {Element} list */
const itemsShown = (list) => list.querySelectorAll(":scope > li:not([hidden], .and-more)");

/**
 * The tallest list that can spare an item. A list of lists comes last, and none is emptied while
 * another has more than one.
 * @param {Element} box
 */
function listToShorten(box) {
  const lists = [...box.querySelectorAll("ul")].filter((list) => list.offsetHeight);
  lists.sort((one, other) => other.offsetHeight - one.offsetHeight);
  const long = lists.filter((list) => itemsShown(list).length > 1);
  const plain = long.filter((list) => !list.querySelector("ul"));
  return plain.find(hasRows) ?? long[0] ?? lists.find((list) => itemsShown(list).length);
}

/** @param {HTMLElement} list Whether it has several rows, so that shortening it may save one. */
function hasRows(list) {
  const tops = [...list.children].map((item) => item.getBoundingClientRect());
  const shown = tops.filter(({ height }) => height);
  return shown.some(({ top }) => top >= (shown[0]?.bottom ?? 0) - 1);
}

/** @param {Element} list */
function shorten(list) {
  [...itemsShown(list)].at(-1)?.setAttribute("hidden", "");
  const more = list.querySelector(":scope > .and-more") ?? document.createElement("li");
  const count = list.querySelectorAll(":scope > [hidden]").length;
  more.className = "and-more";
  more.textContent = itemsShown(list).length ? `and ${count} more` : `${count} not shown`;
  list.append(more);
}
