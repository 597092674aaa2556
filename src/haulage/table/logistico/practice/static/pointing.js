// Pointing at a practice page's board, which shows what it would at a table.

import { find } from "../../../web/static/dom.js";
import { postUntilAnswered } from "../../../web/static/requests.js";
import { askThrough, follow } from "../../static/pointing.js";
import { shown } from "./attempt.js";

const situation = () => shown?.draft ?? "";

askThrough({
  situation,
  async ask(what, body, wanted) {
    const draft = situation();
    const current = () => wanted() && situation() === draft;
    const path = `${location.pathname}/${what}`;
    const answer = await postUntilAnswered(path, { draft, ...body }, current);
    return current() ? answer : null;
  },
});

const board = find("#board", HTMLElement);
board.onpointerover = board.onpointerout = follow;
