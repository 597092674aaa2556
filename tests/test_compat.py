"""`npm run compat` refuses what a supported browser lacks, of each kind, and lets the rest pass."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.needs import need

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[1]
DIALOG = 'document.createElement("dialog")'
REFUSED = {
    "css": {
        "a { color: light-dark(red, blue) }": "light-dark",
        "a { --ink: light-dark(red, blue) }": "light-dark",
        "a { fill: var(--ink, color-mix(in srgb, red, blue)) }": "color-mix",
        "a { color: rgb(from red r g b) }": "relative_syntax",
        "a { &:hover { color: red } }": "nesting",
        "a { color: red; b { color: blue } }": "nesting",
        "a { color: red; b:hover { color: blue } }": "nesting",
        "a { .b { color: blue } }": "nesting",
        "a { @media print { color: blue } }": "nesting",
        "@media (width < 56rem) { a { color: red } }": "range_syntax",
        "@media (scripting: none) { a { color: red } }": "scripting",
        "@starting-style { a { color: red } }": "starting-style",
        "a:popover-open { color: red }": "popover-open",
        "a { user-select: none }": "user-select",
        "a { backdrop-filter: blur(1px) }": "backdrop-filter",
        "a { height: 2lh }": "lh",
        "a { justify-content: safe center }": "safe",
    },
    "js": {
        f"{DIALOG}.togglePopover(true);": "togglePopover",
        'document.querySelector("p")?.checkVisibility();': "checkVisibility",
        "[2, 1].toSorted();": "toSorted",
        '"a".isWellFormed();': "isWellFormed",
        "new Set().union(new Set());": "union",
        "new Map().keys().map(String);": "map",
        "Object.groupBy([], String);": "groupBy",
        "const { withResolvers } = Promise;": "withResolvers",
        "AbortSignal.any([]);": "any_static",
        "navigator.vibrate(1);": "vibrate",
        "document.body.requestPointerLock();": "requestPointerLock",
        "requestIdleCallback(() => {});": "requestIdleCallback",
        "self.requestIdleCallback(() => {});": "requestIdleCallback",
        'new CompressionStream("gzip");': "CompressionStream",
        'document.addEventListener("scrollend", () => {});': "scrollend_event",
        'document.body.matches(":popover-open");': "popover-open",
        "/(?<=a)b/.test(name);": "lookbehind_assertion",
        'await fetch("/");': "top_level",
        "class A { static {} }": "initialization_blocks",
    },
    "html": {
        "<div popover></div>": "popover",
        '<div {{ "popover" if wanted }}></div>': "popover",
        '<button {% if a > b %}popovertarget="menu"{% endif %}></button>': "popovertarget",
        '<details name="one"></details>': "name",
        "<search></search>": "search",
        '<script type="importmap"></script>': "importmap",
        '<link rel="modulepreload" href="a.js" />': "modulepreload",
    },
}
PASSED = {
    "css": [
        "a { -webkit-user-select: none; user-select: none }",
        "@container (width < 9rem) { a:has(b) { height: 1dvh } }",
        "a { cursor: pointer }",
    ],
    "js": [
        f"{DIALOG}.showModal(); [1].at(-1);",
        "const ours = { toSorted() {} }; ours.toSorted();",
        "const scheduler = 1; String(scheduler);",
        'async () => await fetch("/");',
    ],
    "html": ["<dialog inert>{# <p popover> #}{{ popover }}</dialog>"],
}


def each(sources):
    return [(kind, source) for kind in sources for source in sources[kind]]


def test_each_offender_is_refused_by_name_and_nothing_else_is(tmp_path):
    npm = need((ROOT / "node_modules").exists() and shutil.which("npm"), "Run `npm ci` first.")
    planted = {}
    for number, (kind, source) in enumerate(each(REFUSED) + each(PASSED)):
        ending = "\nexport {};" if kind == "js" else ""
        (tmp_path / f"{number}.{kind}").write_text(f"\n{source}{ending}", "utf-8")
        planted[f"{number}.{kind}"] = source
    command = [npm, "run", "--silent", "compat", "--", tmp_path]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    faults = re.findall(r"(\d+\.\w+):2: \S+\.(\S+) is missing", done.stdout)
    found = {(planted[file], feature) for file, feature in faults}
    assert found == {fault for faults in REFUSED.values() for fault in faults.items()}, done.stderr
    assert done.returncode == 1
