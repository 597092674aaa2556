// The home page: opening a saved game, and playtesting a file or a kept deck.

import { fieldsOf, named, onFile, onSubmit, postAndGo } from "../../web/static/forms.js";

onFile("#playtest-file", (file) => postAndGo(`${named("/lab/new/file", file)}&ask=true`, file));
onSubmit("#playtest-deck", (form) => postAndGo(`/lab/new/cards/${fieldsOf(form).deck}?ask=true`));
onFile("#record", (file) => postAndGo("/new/record", file));
