"""Haulage, with `note_errors.js` at the head of every page's first script.

WebKit's driver neither reports the console nor runs a script ahead of a page's own.
"""

from pathlib import Path
from runpy import run_module

from fastapi import Response

from haulage.table.web import static_files

FIRST_SCRIPT = static_files.FOLDERS["web"] / "theme.js"
NOTE_ERRORS = Path(__file__).with_name("note_errors.js")


class NotingErrors(static_files.MinifiedFiles):
    def file_response(self, full_path, *more, **named):
        if not FIRST_SCRIPT.samefile(full_path):
            return super().file_response(full_path, *more, **named)
        script = NOTE_ERRORS.read_bytes() + FIRST_SCRIPT.read_bytes()
        return Response(script, media_type="text/javascript")


if __name__ == "__main__":
    static_files.MinifiedFiles = NotingErrors
    run_module("haulage", run_name="__main__")
