"""The docs as web pages, so that the lessons and the mod API are at hand with no internet."""

import itertools
import posixpath
import re

import assets

FOLDER = assets.FOLDER.parent / "docs"
PICTURES = {".png": "image/png", ".svg": "image/svg+xml"}
PAGE = """<!doctype html><html lang="en"><meta charset="utf-8"><title>Eraser</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="stylesheet" href="/web/manual.css"><main>{}</main></html>"""


def pages() -> dict[str, tuple[str, bytes]]:
    """The type and the body of each, by its path among the docs."""
    paths = {
        p.relative_to(FOLDER).as_posix(): p
        for p in FOLDER.rglob("*")
        if p.suffix in (".md", *PICTURES)
    }
    return {
        name: (PICTURES[path.suffix], path.read_bytes())
        if path.suffix in PICTURES
        else ("text/html", _page(name, path.read_text("utf-8"), set(paths)))
        for name, path in paths.items()
    }


def _page(name: str, text: str, known: set[str]) -> bytes:
    from markdown_it import MarkdownIt  # Only a server with the Studio open need wait for it.

    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = markdown.parse(text)
    for token, following in itertools.pairwise(tokens):
        if token.type == "heading_open":
            token.attrs["id"] = re.sub(r"[^\w -]", "", following.content.lower()).replace(" ", "-")
        for link in (each for each in token.children or () if each.type == "link_open"):
            target = str(link.attrs["href"]).partition("#")[0]
            if target and posixpath.normpath(posixpath.join(name, "..", target)) not in known:
                del link.attrs["href"]  # It leads to the source code, or to the internet.
    return PAGE.format(markdown.renderer.render(tokens, markdown.options, {})).encode()
