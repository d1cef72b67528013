"""The endings of stories' names. It imports no reader, so the window can start without one."""

from copyfuse.text.document import Format

WRITTEN = {
    ".docx": Format.DOCX,
    ".md": Format.MARKDOWN,
    ".markdown": Format.MARKDOWN,
    ".txt": Format.TEXT,
    ".text": Format.TEXT,
}
READ = WRITTEN | {
    ".docm": Format.DOCX,
    ".odt": Format.ODT,
    ".rtf": Format.RTF,
    ".html": Format.HTML,
    ".htm": Format.HTML,
}
REFUSED = {
    ".pdf": "a PDF",
    **dict.fromkeys((".doc", ".dot"), "an old-style Word file (.doc)"),
    **dict.fromkeys((".dotx", ".dotm", ".ott"), "a template"),
    ".fodt": "a flat OpenDocument file",
    ".pages": "a Pages file",
}
READ_PATTERNS = " ".join(f"*{suffix}" for suffix in READ)
READ_NAMES = "Word, OpenDocument, Rich Text, HTML, Markdown or text"
