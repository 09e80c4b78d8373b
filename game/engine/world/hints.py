"""What to write instead, for the errors that Python itself raises at a misspelling."""

import difflib
import re
import sys
from enum import EnumType

import numpy as np

from game.engine.advice import no_such_field
from game.engine.ecs.component import Component

# By what the error says.
FIXES = {
    "^immutable type": "It cannot be changed, so make a new one, as in Backdrop(500, 500)",
    "no running event loop": "A script does not run on asyncio. To pause, write await wait(1)",
    "has no Status": "A player has one only if the game adds it, so call is_alive(entity)",
    "operand.*'property'": "That is the class. Change one entity's, with world().get(entity, ...)",
    "unhashable type: 'list'": "If one entity is needed here, loop over the list",
    "unhashable type: '[A-Z]": "If that is an event, give its entity, as in press.entity",
    "^'int' object has no attribute '[xy]'": "An entity's place is world().get(entity, Position)",
    "^'float' object is not callable": "Write length and angle without brackets",
    "^'float' object has no attribute 'entity'": "A system is given dt. For an event, use mod.on",
}
# What pupils know from Python's own random, as numpy has it.
RANDOM = {
    "randint": "integers(1, 7) for 1 to 6",
    "randrange": "integers(6) for 0 to 5",
    "sample": "choice(items, 3, replace=False)",
    "choices": "choice(items, 3)",
    "gauss": "normal(mean, spread)",
}


def hint_for(error: BaseException) -> str:
    """A sentence to add to another, or nothing."""
    if "Did you mean" in str(error):  # Newer Pythons have said so already.
        return ""
    for module in "game.api", "game.components":
        public = getattr(sys.modules.get(module), "__all__", ())
        if type(error) is NameError and error.name in public:
            return f". Under the other imports, write from {module} import {error.name}"
    keyword = re.match(
        r"(\w+)\.__init__\(\) got an unexpected keyword argument '(\w+)'", str(error)
    )
    # A mod that was reloaded or refused may have left another class of the same name.
    kinds = [each for each in Component.__subclasses__() if keyword and each.__name__ == keyword[1]]
    if keyword and kinds:
        fields = dict.fromkeys(field for kind in kinds for field in kind._columns)
        return f". {no_such_field(keyword[1], keyword[2], fields)}"
    for pattern, fix in FIXES.items():
        if re.search(pattern, str(error)):
            return f". {fix}"
    if not isinstance(error, AttributeError) or error.obj is None or error.name is None:
        return ""
    if isinstance(error.obj, np.random.Generator) and error.name in RANDOM:
        return f". Write world().random.{RANDOM[error.name]}"
    if isinstance(error.obj, EnumType):
        return f". {error.obj.__name__} has: {', '.join(error.obj.__members__)}"
    near = difflib.get_close_matches(error.name, [n for n in dir(error.obj) if n[0] != "_"], 1)
    return f'. Did you mean "{near[0]}"?' if near else ""
