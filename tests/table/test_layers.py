"""Templates and scripts keep to the table's layers, as import-linter makes the Python do."""

import re

from haulage.table.web.static_files import PACKAGE, folders_named

TABLE = PACKAGE / "table"
HEIGHTS = {"web": 0, "logistico": 1, "talathen": 1, "lab": 2, "home": 3}
HOMES = folders_named("templates") | folders_named("static")
NAMED = re.compile(rf"""["']({"|".join(HOMES)})/[\w/%]+\.(?:html|css|js)["']""")
IMPORTED = re.compile(r'"(\.\.?/[^"]+\.js)"')


def layer_of(path):
    return path.relative_to(TABLE).parts[0] if path.is_relative_to(TABLE) else "web"


def test_no_template_or_script_uses_a_layer_above_or_beside_its_own():
    arrows = set()
    for path in (*TABLE.rglob("*.html"), *TABLE.rglob("*.js")):
        text = path.read_text("utf-8")
        used = [HOMES[name] for name in NAMED.findall(text)]
        used += [(path.parent / name).resolve() for name in IMPORTED.findall(text)]
        arrows |= {(layer_of(path), layer_of(other)) for other in used}
    assert {("home", "talathen"), ("logistico", "web")} <= arrows
    assert {(a, b) for a, b in arrows if a != b and HEIGHTS[a] <= HEIGHTS[b]} == set()
