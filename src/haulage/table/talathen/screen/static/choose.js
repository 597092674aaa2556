// The big screen for a large window, and the board for a small one, unless the watcher has chosen.
// Not a module, so that it runs before the first paint.

if (!new URLSearchParams(location.search).has("chosen")) {
  // Many televisions' browsers call themselves 960 by 540.
  const large = matchMedia(
    "(min-width: 900px) and (min-height: 480px) and (min-aspect-ratio: 5/4)",
  );
  const path = document.currentScript?.getAttribute(large.matches ? "data-screen" : "data-board");
  if (path && path !== location.pathname) location.replace(path);
}
