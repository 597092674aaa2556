// Choosing the paper, and shrinking whatever text would not fit on it.

const STEP = 0.94;
const SMALLEST = 0.2;

/** @param {Element} box */
function overflows(box) {
  return box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;
}

/** All boxes are measured, then all are shrunk: a step costs one layout, however many cards. */
function fit() {
  let boxes = [...document.querySelectorAll(".fit")].filter((box) => box instanceof HTMLElement);
  for (let scale = 1; boxes.length && scale > SMALLEST; scale *= STEP) {
    for (const box of boxes) box.style.setProperty("--fit", String(scale));
    boxes = boxes.filter(overflows);
  }
}

document.querySelector("#paper")?.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLSelectElement) document.documentElement.dataset.paper = target.value;
  fit();
});
document.querySelector("#print")?.addEventListener("click", () => print());
fit();
