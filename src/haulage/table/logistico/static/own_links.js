// The links by which the server knows whose games to count.

import { visits } from "../../web/static/visits.js";

const MOST_VISITS = 200;

/** This page's token, if it has one, and then those that the browser opened last. */
export function ownTokens() {
  const here = location.pathname.match(/^\/t\/([^/]+)/)?.slice(1) ?? [];
  const known = visits().sort((one, other) => (other.at ?? 0) - (one.at ?? 0));
  return [...new Set([...here, ...known.map(({ token }) => token)])].slice(0, MOST_VISITS);
}
