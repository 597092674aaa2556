// Reads `{ name: [source, other] }`, and prints the names whose two sources parse differently.

import { readFileSync } from "node:fs";
import { generate, parse } from "css-tree";
import { parsers } from "prettier/plugins/acorn";

const LAYOUT = ["start", "end", "range", "loc", "comments", "tokens", "__contentEnd", "extra"];

function syntax(name, source) {
  if (name.endsWith(".css")) return generate(parse(source)).replace(/\s+/g, " ");
  // Otherwise a type's comment keeps the brackets after it in the tree.
  const unwrapped = (node) =>
    node?.type === "ParenthesizedExpression" ? unwrapped(node.expression) : node;
  return JSON.stringify(parsers.acorn.parse(source, {}), (key, value) =>
    LAYOUT.includes(key) ? undefined : unwrapped(value),
  );
}

for (const [name, [one, other]] of Object.entries(JSON.parse(readFileSync(0, "utf8")))) {
  if (syntax(name, one) !== syntax(name, other)) console.log(name);
}
