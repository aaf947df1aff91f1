"""The bytes of a text file as text, however an editor, a shell or a spreadsheet saved it."""

# A board or a table has too few words for one legacy code page to be told from another.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


def decode_text(content: bytes) -> str:
    """Unicode, with or without a byte order mark, or Windows-1252. Line ends stay as they are."""
    if content.isascii() and b"\0" not in content:
        return content.decode()  # The detector takes longer to load than a board to check.
    import chardet

    guess = chardet.detect(content, max_bytes=len(content), include_encodings=_ENCODINGS)
    # It has no name for UTF-16 that is mostly ruled lines. There, a line end is a low byte.
    line_end = max(content.find(b"\n"), content.find(b"\r"), 0)
    unnamed = "utf-16-be" if line_end % 2 else "utf-16-le"
    return content.decode(guess["encoding"] or unnamed, errors="replace")
