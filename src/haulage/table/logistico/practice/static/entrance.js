// The way in to the puzzles. Only the browser knows how its solver has done, so it has to ask.

import { goToNextPuzzle } from "./progress.js";

goToNextPuzzle(location.pathname);
