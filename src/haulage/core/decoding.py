"""Turning a file's bytes into text."""

import codecs
import re

from haulage.core.files import LARGEST_FILE, TOO_LARGE
from haulage.core.refusal import Refusal

ZIP = b"PK\x03\x04"
FALLBACK_ENCODING = "cp1252"
# What a chat puts round a file. Its lines are left blank, so that the others keep their numbers.
CODE_FENCE = re.compile(r"\A(\s*+)```\w*+ *+(\n.*\n)```\s*+\Z", re.DOTALL)


def decode(content: bytes) -> str:
    """The text of a file, with plain line ends."""
    if len(content) > LARGEST_FILE:
        raise Refusal(TOO_LARGE)
    if content.startswith(b"{\\rtf"):
        raise Refusal("This was saved as rich text. Save it again as plain text.")
    try:
        text = content.decode(encoding_of(content))
    except UnicodeDecodeError:
        raise Refusal("This is not a text file in UTF-8, UTF-16 or Windows-1252.") from None
    if not text.strip():
        raise Refusal("This is empty.")
    return CODE_FENCE.sub(r"\1\2", text.replace("\r\n", "\n").replace("\r", "\n"))


def encoding_of(content: bytes) -> str:
    """By the byte-order mark, else UTF-8, else Windows-1252: guessers misread short files."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if content[:2].count(0) == 1:  # Half of a Latin letter, in UTF-16 without its mark.
        return "utf-16-le" if content[0] else "utf-16-be"
    try:
        content.decode("utf-8")
    except UnicodeDecodeError:
        return "utf-8-sig" if content.startswith(codecs.BOM_UTF8) else FALLBACK_ENCODING
    return "utf-8-sig"
