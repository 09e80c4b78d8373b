"""Mods' translations, as a client is given them."""

from game.engine.mods.catalog import Catalog

Texts = dict[str, dict[str, str]]  # by language and key
ABOUT_A_MODE = "mode", "score", "hint", "touch", "late", "records", "about"  # as in hint.MODE
LONGEST_TITLE, LONGEST_ABOUT = 30, 100


def texts_in(catalog: Catalog, mode: str | None = None, built_in: bool = True) -> Texts:
    """Those that are needed in this mode, or with None in no game."""
    merged: Texts = {}
    for mod, language, texts in catalog.translations:
        if (built_in or mod in catalog.versions) and catalog.is_in(mod, mode):
            merged.setdefault(language, {}).update(_with_ids(catalog, mod, texts))
    return merged


def class_titles(catalog: Catalog) -> Texts:
    """What lists the games of a class: each one's title with its author, a line about it, and
    what its score is called."""
    titles: Texts = {"en": {}}
    for mod, game in catalog.class_games.items():
        for mode in catalog.modes_of(mod):
            title = catalog.modes[mode].plain_name.replace("_", " ").capitalize()
            own: Texts = {"en": {f"mode.{mode}": title, f"about.{mode}": game.about}}
            for each, language, texts in catalog.translations:
                if each == mod:
                    own.setdefault(language, {}).update(_with_ids(catalog, mod, texts))
            for language, texts in own.items():
                titles.setdefault(language, {}).update(_listing(mode, game.author, texts))
    return titles


def _listing(mode: str, author: str, texts: dict[str, str]) -> dict[str, str]:
    listing = {}
    if title := texts.get(f"mode.{mode}"):
        listing[f"mode.{mode}"] = " · ".join(filter(None, [title[:LONGEST_TITLE], author]))
    if about := texts.get(f"about.{mode}") or texts.get(f"hint.{mode}"):
        listing[f"about.{mode}"] = about[:LONGEST_ABOUT]
    if score := texts.get(f"score.{mode}"):
        listing[f"score.{mode}"] = score[:LONGEST_TITLE]
    return listing


def _with_ids(catalog: Catalog, mod: str, texts: dict[str, str]) -> dict[str, str]:
    """A mod writes its mode's plain name in a key, and a client asks by the id."""
    keys = {
        f"{kind}.{catalog.modes[mode].plain_name}": f"{kind}.{mode}"
        for mode in catalog.modes_of(mod)
        for kind in ABOUT_A_MODE
    }
    return {keys.get(key, key): text for key, text in texts.items()}
