// What on the shared screen scrolls, is cut off with no ellipsis, or is too small to read.
(leastType) => {
  const faults = new Set();
  const page = document.documentElement;
  if (page.scrollWidth > innerWidth || page.scrollHeight > innerHeight) faults.add("It scrolls.");
  for (const box of document.querySelectorAll("#screen [data-fit], #scene")) {
    if (box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1)
      faults.add(`Overflows: ${box.id || box.className}`);
  }
  const texts = document.createTreeWalker(document.querySelector("#screen"), NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const [text, holder] = [texts.currentNode.data.trim(), texts.currentNode.parentElement];
    const range = document.createRange();
    range.selectNode(texts.currentNode);
    let shown = range.getBoundingClientRect();
    if (!text || !shown.width || holder.closest(".unseen, svg")) continue;
    const size = parseFloat(getComputedStyle(holder).fontSize);
    if (size < leastType) faults.add(`${size} px: ${text}`);
    for (let box = holder; box !== document.body; box = box.parentElement) {
      const style = getComputedStyle(box);
      if (style.overflow === "visible" && box.id !== "screen") continue;
      const edge = box.getBoundingClientRect();
      const slack = size / 5; // A line may be set closer than its font's own height.
      const beyond = Math.max(
        ...[edge.left - shown.left, shown.right - edge.right],
        ...[edge.top - shown.top, shown.bottom - edge.bottom],
      );
      if (style.textOverflow === "ellipsis" || style.webkitLineClamp !== "none") shown = edge;
      else if (beyond > slack) faults.add(`Cut off: ${text}`);
    }
  }
  return [...faults];
}
