"""What to write instead, for the errors that Python itself raises at a misspelling."""

import difflib
import re
from enum import EnumType

from game.engine.ecs.advice import no_such_field
from game.engine.ecs.component import Component


def hint_for(error: BaseException) -> str:
    """A sentence to add to another, or nothing."""
    keyword = re.match(
        r"(\w+)\.__init__\(\) got an unexpected keyword argument '(\w+)'", str(error)
    )
    kinds = {kind.__name__: kind for kind in Component.__subclasses__()}
    if keyword and keyword[1] in kinds:
        return f". {no_such_field(keyword[1], keyword[2], kinds[keyword[1]]._columns)}"
    if not isinstance(error, AttributeError) or error.obj is None or error.name is None:
        return ""
    if isinstance(error.obj, EnumType):
        return f". {error.obj.__name__} has: {', '.join(error.obj.__members__)}"
    near = difflib.get_close_matches(error.name, [n for n in dir(error.obj) if n[0] != "_"], 1)
    return f'. Did you mean "{near[0]}"?' if near else ""
