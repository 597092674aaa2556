// Light or dark. Not a module, so that it runs before the first paint.

{
  const root = document.documentElement;
  try {
    root.dataset.theme = localStorage.getItem("theme") ?? "";
  } catch {
    // The browser allows no storage, so the choice lasts for one page.
  }
  addEventListener("DOMContentLoaded", () => {
    const chooser = document.querySelector("#theme");
    if (!(chooser instanceof HTMLSelectElement)) return;
    chooser.value = root.dataset.theme ?? "";
    chooser.addEventListener("change", () => {
      root.dataset.theme = chooser.value;
      localStorage.setItem("theme", chooser.value);
    });
  });
}
