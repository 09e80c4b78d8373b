"""Looks at a page in every language and at several sizes, and notes what is wrong with it."""

import io
import itertools
import re

import zxingcpp
from PIL import Image

from game.common.languages import read_languages
from support.programs import ROOT

LANGUAGES = list(read_languages())

# The smallest comes first.
PHONES = (320, 500), (568, 320), (390, 844), (844, 390), (1920, 1080)
CONSOLES = (320, 500), (768, 1024), (1280, 720), (1920, 1080)
LAPTOPS = (1024, 600), (1366, 768), (1920, 1080)
PROJECTORS = (1024, 768), (1280, 720), (1920, 1080)

_FIRST = "Anastasia Guadalupe Konstantin Maximiliane Oluwaseun Wolfgang Bartholomäus Christopher"
_LAST = (
    "Oyelaran Kowalczyk Papadakis Okonkwo Schneider Montgomery Washington Rodríguez Nakamura "
    "Villanueva Hämäläinen Abdullah Fitzgerald Lindqvist Chaudhary Ivanović Dąbrowski Engström "
    "Jiménez Takahashi Underwood Yamamoto Zimmermann Boateng Gonçalves"
)
NAMES = [f"{first} {last}"[:20] for last in _LAST.split() for first in _FIRST.split()]
NAMES[1:4] = "歐陽慕容司馬東方明珠", "Александра Кузнецова", "Venkatanarasimharaju"

# A function that builds a screen, or a part of one, is named after what it builds.
_SCREEN = re.compile(
    r"(?:function |^  #|const )(\w+(?:Page|Dialog|Tab|Card|Pane))(?:\(| = \()", re.M
)
_SHOW_IN = """async (language) => {
  await (await import("/web/ui/text.js")).useLanguage(language);
  app.render();
  for (const each of document.getAnimations()) each.finish();
  await drawFrame();
  await drawFrame();
  return layoutFaults();
}"""


def screens_in(*folders):
    """As a file's name and a function's."""
    files = (file for each in folders for file in (ROOT / "assets" / "web").glob(each))
    found = {(f.name, name) for f in files for name in _SCREEN.findall(f.read_text("utf-8"))}
    return {(file, name) for file, name in found if not re.match("show|wants", name)}


class Inspector:
    def __init__(self):
        self.faults, self.seen = {}, set()
        self._profilers, self._turns = {}, itertools.count()

    def watch(self, phone):
        """Before its page is opened."""
        phone.context.add_init_script(path=ROOT / "tests" / "layout" / "faults.js")
        flat = "if (top === window) localStorage.setItem('eraser.1.view', 'north_up')"
        phone.context.add_init_script(flat)
        profiler = self._profilers[phone] = phone.context.new_cdp_session(phone.page)
        profiler.send("Profiler.enable")
        profiler.send("Profiler.startPreciseCoverage", {"callCount": True})
        return phone

    def look(self, phone, state, sizes):
        """Each language at the smallest size, and each other size in one language, by turns."""
        self._functions_called(phone)
        for size in *sizes[1:], sizes[0]:
            phone.resize(size)
            turn = LANGUAGES[next(self._turns) % len(LANGUAGES)]
            for language in [turn] if size != sizes[0] else [*LANGUAGES[1:], LANGUAGES[0]]:
                faults = phone.page.evaluate(_SHOW_IN, language)
                for fault in faults:
                    self.faults.setdefault(f"{state}: {fault}", (size, language))
                if faults:
                    phone.picture(f"fault-{state}-{language}")
            for code in phone.page.locator(".qr:visible").all():
                if not _decodes(phone, code):
                    self.faults.setdefault(f"{state}: a QR code cannot be read", size)
            phone.picture(f"layout-{state}")
        self.seen |= self._functions_called(phone)

    def report(self):
        return "\n".join(f"{fault} {where}" for fault, where in self.faults.items())

    def _functions_called(self, phone):
        """Since the last time."""
        scripts = self._profilers[phone].send("Profiler.takePreciseCoverage")["result"]
        return {
            (script["url"].rpartition("/")[2], each["functionName"].lstrip("#"))
            for script in scripts
            for each in script["functions"]
            if each["ranges"][0]["count"]
        }


def _decodes(phone, code):
    code.evaluate("(code) => (code.scrollIntoView({block: 'center'}), code.decode())")
    picture = Image.open(io.BytesIO(phone.page.screenshot(clip=code.bounding_box())))
    phone.state("scrollTo(0, 0)")
    return any(each.text.startswith("http") for each in zxingcpp.read_barcodes(picture))
