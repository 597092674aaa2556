// The page of a table that cannot be opened, which becomes the table once that is brought back.

const PAUSE = 3000;

async function look() {
  const answer = document.hidden ? null : await fetch(location.href).catch(() => null);
  if (answer?.ok) location.reload();
  else setTimeout(look, PAUSE);
}

if (/^\/t\/[^/]+$/.test(location.pathname)) setTimeout(look, PAUSE);
