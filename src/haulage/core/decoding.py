"""Turning a file's bytes into text."""

import re

from haulage.core.files import LARGEST_FILE, TOO_LARGE
from haulage.core.refusal import Refusal

ZIP = b"PK\x03\x04"
WINDOWS = "cp1252"
ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", WINDOWS)
# Which ASCII characters a file has says nothing of its encoding, but can mislead chardet: it takes
# the title "BMW" for a bitmap's signature, and JSON's brackets in UTF-16 for Chinese, byte-swapped.
AS_LETTERS = bytes.maketrans(bytes(range(32, 127)), b"a" * 95)
NOT_TEXT = "This is not a text file in UTF-8, UTF-16 or Windows-1252."
# What a chat puts round a file. Its lines are left blank, so that the others keep their numbers.
CODE_FENCE = re.compile(r"\A(\s*+)```\w*+ *+(\n.*\n)```\s*+\Z", re.DOTALL)


def decode(content: bytes) -> str:
    """The text of a file, with plain line ends."""
    if len(content) > LARGEST_FILE:
        raise Refusal(TOO_LARGE)
    if content.startswith(b"{\\rtf"):
        raise Refusal("This was saved as rich text. Save it again as plain text.")
    if not (encoding := encoding_of(content)):
        raise Refusal(NOT_TEXT)
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError:
        raise Refusal(NOT_TEXT) from None
    if text.startswith("ï»¿"):  # UTF-8's mark, on a file that is damaged further on
        raise Refusal(NOT_TEXT)
    if not text.strip():
        raise Refusal("This is empty.")
    return CODE_FENCE.sub(r"\1\2", text.replace("\r\n", "\n").replace("\r", "\n"))


def encoding_of(content: bytes) -> str | None:
    """The encoding of a file, or None if it is not text."""
    import chardet  # which is slow to import

    sample = content.translate(AS_LETTERS) + b"aa"  # or a last "é" passes for UTF-8 cut short
    found = chardet.detect(
        sample, max_bytes=len(sample), include_encodings=ENCODINGS, compat_names=False
    )
    return found["encoding"]


def encoding_warnings(content: bytes) -> list[str]:
    """A warning if a file is read as Windows-1252, as UTF-8 with one stray byte is too."""
    if content.isascii() or encoding_of(content) != WINDOWS:
        return []
    return ["This was read as Windows-1252. If letters look wrong, save it as UTF-8."]
