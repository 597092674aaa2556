"""The time from a click or a key until its result is on Chromium's screen."""

from playwright.sync_api import Page

# Chromium reports when new text is painted, so a dot is added in the same frame as the change.
STOPWATCH = """(selector) => {
  const text = () => document.querySelector(selector)?.textContent;
  const before = text();
  const dot = Object.assign(document.createElement("span"), { textContent: "." });
  dot.setAttribute("elementtiming", "dot");
  dot.style.cssText = "position: fixed; top: 0; left: 0";
  let started = 0;
  for (const input of ["click", "keydown"])
    addEventListener(input, (event) => (started = event.timeStamp), true);
  new MutationObserver((_, observer) => {
    if (text() === before) return;
    observer.disconnect();
    document.body.append(dot);
  }).observe(document.body, { subtree: true, childList: true, characterData: true });
  self.painted = new Promise((done, fail) => {
    setTimeout(fail, 60_000, new Error(`${selector} did not change`));
    new PerformanceObserver((paints) => done(paints.getEntries()[0].renderTime - started))
      .observe({ type: "element" });
  }).finally(() => dot.remove());
}"""


def watch(page: Page, selector: str) -> None:
    """Start waiting for this element's text to change."""
    page.evaluate(STOPWATCH, selector)


def time_to_paint(page: Page) -> float:
    """The milliseconds from the last click or key until the watched change was painted."""
    return page.evaluate("painted")
