// The board pans and zooms.

import { find } from "../../static/page.js";
import { viewport } from "../../static/viewport.js";

export const { reveal } = viewport(find("#board", HTMLElement));
