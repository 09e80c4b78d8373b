"""Writes the browser's constants from the Python declarations: python -m scripts.make_constants"""

import json
import re
from collections.abc import Iterable
from typing import Any

import msgspec

import assets
from game.client.match import input_sender, match, sketch
from game.common import labels, names
from game.components import Input, Shape, State, palette
from game.engine.media import mod_file, pictures
from game.engine.rules import tree
from game.render import frames, marks, perspective, solids
from game.render.tiles import MISSING
from game.systems.client import interpolation, prediction, render
from game.systems.client import perspective as standing
from netcode import basics
from netcode.protocol import commands, display, drawing, inputs, messages, plan, snapshot, tiles
from netcode.replication import clock
from server.studio.projects import content

TARGET = assets.FOLDER / "web" / "net" / "constants.js"
_KINDS = {"B": "u8", "b": "i8", "H": "u16", "h": "i16", "I": "u32"}


def _named(module: object, wanted: str) -> dict[str, object]:
    return {name: getattr(module, name) for name in wanted.split()}


def _layout(fields: Iterable[str], codes: str) -> list[tuple[str, str]]:
    """A packed record: each field's name, as JavaScript spells it, and its kind."""
    spelled = (re.sub(r"_(.)", lambda letter: letter[1].upper(), name) for name in fields)
    return list(zip(spelled, (_KINDS[code] for code in codes.lstrip("<")), strict=True))


def _limits(struct: type) -> dict[str, dict[str, Any]]:
    """Each field's range and default, as JSON Schema names them."""
    fields = msgspec.json.schema(struct)["$defs"][struct.__name__]["properties"]
    kept = r"default|pattern|.*(?:[mM]in|[mM]ax)(?:imum|Items|Length)"
    return {
        name: {k: v for k, v in field.items() if re.fullmatch(kept, k)}
        for name, field in fields.items()
    }


def constants() -> dict[str, object]:
    line = snapshot.LINE.names or ()
    return {
        **_named(basics, "TICK_RATE VIEW_WIDTH VIEW_HEIGHT PRESS_SECONDS LARGEST_NUMBER"),
        **_named(messages, "VERSION SEAT_SECONDS"),
        **_named(commands, "ARENA"),
        **_named(names, "LONG_NAME"),
        **_named(plan, "KNOCKOUT CUP AUTO MOST_GROUPS"),
        **_named(basics, "BEND SETTLING_TICKS"),
        **_named(snapshot, "NO_ECHO BORDER STEP_UNIT ANGLE_UNIT"),
        "SNAPSHOT_HEADER": _layout(snapshot.Header._fields, snapshot.HEADER.format),
        "LINE": _layout(line, "".join(snapshot.LINE[name].char for name in line)),
        **_named(inputs, "STICK_STEPS MOST_IN_A_PACKET AIM_STEPS LAG_STEPS MOST_LAG"),
        "INPUT_HEADER": _layout(inputs.Packet._fields[:-1], inputs.HEADER.format),
        "INPUT": _layout(("x", "y", "buttons", "lag", "aim"), inputs.INPUT.format),
        **_named(interpolation, "SLIP_SECONDS FURTHEST_SLIP GUESS_TICKS"),
        **_named(prediction, "TOLERANCE FRESH_TICKS MOST_WRONG JUDGED WRONG"),
        **_named(match, "FURTHEST_PREDICTION UNPREDICTED_LEAD FURTHEST_GUESS"),
        **_named(input_sender, "LONGEST_FRAME"),
        "CLOCK": _named(clock, "SAMPLES OUTLIERS STEP_SAMPLES SLEW JUMP_TICKS DEAD_BAND"),
        **_named(clock, "STALL_SECONDS STALL_MARGIN LONGEST_STALL"),
        "RULE": _named(tree, "WORLD VALUES STATEMENTS LONGEST_TEXT LARGEST_CONSTANT")
        | _named(tree, "MOST_PARTS MOST_TABLES MOST_LOCALS MOST_NODES MOST_LEVELS MOST_STEPS"),
        "INPUT_FIELDS": [(cell.name, cell.storage.wire) for cell in Input._columns.values()],
        "SHAPES": [shape.name for shape in Shape],
        "STATE": {state.name: state.value for state in State},
        **_named(palette, "PLAYER_COLOURS PLAYER_EMBLEMS"),
        "STUDIO": _named(content, "STARTERS TEXT_SUFFIXES MEDIA_SUFFIXES LONGEST_FILE_NAME")
        | _named(content, "LONGEST_TITLE"),
        "SOUNDS": mod_file.BUILT_IN_SOUNDS,
        "MUSIC": mod_file.BUILT_IN_MUSIC,
        "ART": mod_file.BUILT_IN_ART,
        **_named(mod_file, "LARGEST_FILE MUSIC_VOLUMES USUAL_MUSIC_VOLUME"),
        **_named(frames, "MOST_FRAMES PIXEL_ART_HEIGHT"),
        **_named(pictures, "LARGEST_SIDE"),
        **_named(display, "SCHEMES LONGEST_ANSWER"),
        "PEN": _named(drawing, "INKS WIDTHS POINTS_AT_ONCE SENDING_SECONDS LEAST_STEP")
        | _named(sketch, "PATIENCE_SECONDS"),
        "TILES": _named(tiles, "CODES MOST_TILES SOLID NOTHING_SOLID") | {"MISSING": MISSING},
        "MARKS": _named(marks, "BAR_WIDTH BAR_HEIGHT BAR_GAP RING_WIDTH CORNER LARGEST_TEXT")
        | _named(render, "AIM_DOTS AIM_SPACING"),
        **_named(render, "GHOST_OPACITY MOST_TAGS"),
        **_named(labels, "BOT_MARK"),
        "VIEW": _named(perspective, "SKYLINES HORIZON PLAYER_AT FOCAL_OF_HEIGHT FOCAL_OF_WIDTH")
        | _named(perspective, "BEHIND RUSH_BEHIND RUSH_WIDENING LEAN DRIFT_LEAN NORTH")
        | _named(perspective, "SWING_SECONDS LEAN_SECONDS RUSH_SECONDS NEAREST TAGS_WITHIN")
        | _named(solids, "FIELDS SHADOW SHADOW_SIZE LAMPLIGHT LAMPLIGHT_SIZE LAMP_REACH")
        | _named(solids, "SPINNING SPIN FADE_FROM FADE_TO")
        | _named(standing, "RING_HEIGHT BAR_HEIGHT TEXT_HEIGHT BURST_SCALE"),
        "PLAN": _limits(plan.Plan),
        "ROUND_PLAN": _limits(plan.RoundPlan),
    }


def source() -> str:
    lines = (f"export const {name} = {json.dumps(value)};\n" for name, value in constants().items())
    return "// Written by scripts/make_constants.py from the Python declarations.\n" + "".join(
        lines
    )


if __name__ == "__main__":
    TARGET.write_text(source(), "utf-8", newline="\n")
