"""Tiles. Whatever leaves a solid tile on one side must come back on the other."""

import math

from scripts.art import palette as p
from scripts.art.pen import SIDE, Pen, Point


def wave(y: float, height: float, length: float, start: float = 0) -> list[Point]:
    """It meets itself in the next tile if its length divides the tile's side."""
    return [(x, y + height * math.sin((x - start) / length * math.tau)) for x in range(-8, 73)]


def dirt(pen: Pen) -> None:
    pen.fill(p.BROWN)
    for x, y in (6, 8), (40, 27), (16, 46), (50, 54):
        pen.box(p.BARK, x, y, x + 9, y + 5, 2.4)
    for x, y in (34, 10), (55, 15), (13, 31), (36, 55), (57, 42):
        pen.dot(p.WOOD, x, y, 2.2)


def grass(pen: Pen) -> None:
    dirt(pen)
    for colour, depth in (p.BARK, 22), (p.GREEN, 18):
        pen.shape(colour, (0, 0), *wave(depth, 2.5, 16), (SIDE, 0))
    pen.box(p.LIME, 0, 0, SIDE, 5)


def stone(pen: Pen) -> None:
    pen.fill(p.SLATE)
    blocks = [(0, 0, 38, 30), (38, 0, 64, 30), (-14, 30, 20, 64), (20, 30, 50, 64)]
    for left, top, right, bottom in [*blocks, (50, 30, 84, 64)]:
        pen.box(p.GREY, left + 1.5, top + 1.5, right - 1.5, bottom - 1.5, 6)
        pen.line(p.SILVER, 2, (left + 7, top + 6), (left + 15, top + 6))
        pen.dot(p.SLATE, right - 10, bottom - 9, 1.5)


def brick(pen: Pen) -> None:
    pen.fill(p.SAND)
    for row in range(4):
        top = row * 16
        for left in range(-16 * (row % 2), SIDE, 32):
            pen.box(p.BROWN, left + 1, top + 1, left + 31, top + 15, 2)
            pen.box(p.RUST, left + 1, top + 1, left + 31, top + 13, 2)


def sand(pen: Pen) -> None:
    pen.fill(p.SAND)
    for x, y in (6, 14), (36, 45):
        pen.line(p.TAN, 2, (x, y), (x + 5, y - 2), (x + 13, y + 1), (x + 19, y - 1))
    for x, y in (42, 8), (54, 25), (12, 38), (24, 56), (30, 28):
        pen.dot(p.TAN, x, y, 1.3)
    for x, y in (53, 13), (17, 26), (7, 53), (47, 57):
        pen.dot(p.CREAM, x, y, 1.5)


def ice(pen: Pen) -> None:
    pen.fill(p.CYAN)
    pen.box(p.FROST, 1.5, 1.5, 62.5, 62.5, 5)
    pen.line(p.WHITE, 5, (10, 28), (28, 10))
    pen.line(p.WHITE, 2.5, (15, 35), (39, 11))
    pen.line(p.WHITE, 3, (42, 54), (54, 42))
    pen.line(p.CYAN, 1.5, (18, 62), (23, 53), (21, 48), (27, 43))


def water(pen: Pen) -> None:
    pen.fill(p.BLUE)
    for y, start in (14, 0), (46, 16):
        pen.line(p.AZURE, 5, *wave(y, 3, 32, start))
    pen.line(p.FROST, 2, (10, 30), (18, 30))
    pen.line(p.FROST, 2, (42, 60), (50, 60))


def lava(pen: Pen) -> None:
    pen.fill(p.RED)
    for y, start in (16, 0), (48, 24):
        pen.line(p.ORANGE, 13, *wave(y, 5, 64, start))
        pen.line(p.GOLD, 3.5, *wave(y, 6, 64, start + 3))
    for x, y, radius in (50, 29, 4), (14, 6, 3), (14, 58, 2.5):
        pen.dot(p.ORANGE, x, y, radius)
        pen.dot(p.YELLOW, x, y, radius * 0.6)


def lawn(pen: Pen) -> None:
    pen.fill(p.MOSS)
    for x, y in (12, 14), (44, 22), (24, 42), (54, 55):
        pen.line(p.PINE, 2, (x - 4, y - 4), (x - 1, y), (x, y - 6), (x + 1, y), (x + 4, y - 4))


def floor(pen: Pen) -> None:
    pen.fill(p.NIGHT)
    pen.box(p.DUSK, 1.5, 1.5, 62.5, 62.5, 3)


def crate(pen: Pen) -> None:
    pen.fill(p.WOOD)
    for x in 20, 32, 44:
        pen.line(p.BROWN, 1.5, (x, 0), (x, SIDE))
    for colour, width in (p.BROWN, 12), (p.TAN, 8):
        pen.line(colour, width, (8, 56), (56, 8))
    for colour, width in (p.BROWN, 12), (p.TAN, 8):
        pen.line(colour, width, (5, 5), (59, 5), (59, 59), (5, 59), (5, 5))
    for x in 6, 58:
        for y in 6, 58:
            pen.dot(p.BARK, x, y, 1.6)


def spikes(pen: Pen) -> None:
    for x in 11, 32, 53:
        pen.shape(p.WHITE, (x - 9.5, 58), (x, 26), (x + 9.5, 58))
        pen.shape(p.GREY, (x + 1, 58), (x, 26), (x + 9.5, 58))
    pen.box(p.SLATE, 0, 57, SIDE, 62)


def spring(pen: Pen) -> None:
    for y in 48, 40, 32:
        with pen.part(1.5):
            pen.line(p.GREY, 4, (18, y + 8), (46, y + 4))
        with pen.part(1.5):
            pen.line(p.WHITE, 4, (46, y + 4), (18, y))
    with pen.part(2):
        pen.box(p.SLATE, 9, 56, 55, 62, 2.5)
    with pen.part():
        pen.box(p.RED, 5, 21, 59, 31, 4)
    pen.line(p.PINK, 2, (11, 24.5), (24, 24.5))


def door(pen: Pen) -> None:
    for colour, inset in (p.SILVER, 0), (p.WOOD, 5):
        with pen.part(2):
            pen.dot(colour, 32, 27, 25 - inset)
            pen.box(colour, 7 + inset, 27, 57 - inset, 62)
    for x in 25, 39:
        pen.line(p.BROWN, 1.6, (x, 9.5), (x, 61))
    for y in 24, 48:
        pen.box(p.BARK, 12, y, 22, y + 4, 1)
    with pen.part(1):
        pen.dot(p.YELLOW, 44, 39, 3.7)


def ladder(pen: Pen) -> None:
    for y in range(8, SIDE, 16):
        with pen.part(1.5):
            pen.box(p.TAN, 12, y - 2.5, 52, y + 2.5)
    # The rails get no shade, which would show as a joint between two ladders.
    with pen.part(0):
        for x in 9, 48:
            pen.box(p.WOOD, x, 0, x + 7, SIDE)
            pen.box(p.TAN, x, 0, x + 2.5, SIDE)
