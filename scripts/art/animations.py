"""Creatures and other things that move by themselves."""

from scripts.art import palette as p
from scripts.art.pen import Pen, around, star_points


def slime(pen: Pen, frame: int) -> None:
    top, side = [(10, 6), (21, 2)][frame]
    left, right = (side, 62), (64 - side, 62)
    with pen.part(5):
        pen.blob(p.LIME, left, (side, 46), (16, top), (48, top), (64 - side, 46), right, (32, 62))
    pen.line(p.WHITE, 4, (18, top + 15), (24, top + 8))
    y = top / 2 + 32
    pen.eye(33, y, 3.5)
    pen.eye(47, y, 3.5)
    pen.line(p.INK, 2, (36, y + 8), (40, y + 10), (44, y + 8))


def bat(pen: Pen, frame: int) -> None:
    wing = [
        [(8, 31), (17, 14), (28, 9), (29, 33), (23, 29), (20, 39), (15, 36), (8, 42)],
        [(8, 27), (21, 27), (29, 38), (26, 56), (22, 46), (16, 50), (14, 42), (8, 40)],
    ][frame]
    y = [36, 31][frame]
    for side in -1, 1:
        with pen.part():
            pen.soft_shape(p.PURPLE, *[(32 + side * across, down) for across, down in wing])
    with pen.part():
        pen.soft_shape(p.LILAC, (21, y - 4), (22, y - 20), (30, y - 10))
        pen.soft_shape(p.LILAC, (43, y - 4), (42, y - 20), (34, y - 10))
        pen.dot(p.LILAC, 32, y, 14)
    pen.eye(29, y - 2)
    pen.eye(39, y - 2)
    pen.box(p.INK, 28, y + 4, 40, y + 9, 2)
    for x in 31, 37:
        pen.shape(p.WHITE, (x - 2, y + 5), (x + 2, y + 5), (x, y + 11))


def ghost(pen: Pen, frame: int) -> None:
    top = 2 + 2 * frame
    with pen.part(4):
        pen.oval(p.WHITE, 10, top, 54, top + 44)
        pen.box(p.WHITE, 10, top + 22, 54, 54)
        for n in range(4):
            pen.box(p.WHITE, 10 + n * 11, 44, 21 + n * 11, 62 - (n + frame) % 2 * 4, 5)
        pen.line(p.WHITE, 8, (14, 34), (6, 37 - 8 * frame))
        pen.line(p.WHITE, 8, (50, 34), (58, 29 + 8 * frame))
    pen.eye(30, top + 20, 3.7)
    pen.eye(44, top + 20, 3.7)
    pen.oval(p.INK, 34, top + 28, 41, top + 36 + frame * 2)


def fish(pen: Pen, frame: int) -> None:
    swish = [-3, 3][frame]
    with pen.part():
        pen.soft_shape(p.RED, (20, 33), (4, 20 + swish), (8, 33 + swish), (4, 46 + swish))
        pen.blob(p.RED, (24, 24), (22, 6), (40, 9), (47, 22))
        pen.blob(p.RED, (29, 44), (26, 59), (40, 54), (44, 44))
    with pen.part(4):
        pen.oval(p.ORANGE, 15, 16, 62, 50)
    with pen.part(1):
        pen.soft_shape(p.YELLOW, (37, 35), (27, 31 - swish), (27, 39 - swish))
    pen.dot(p.WHITE, 48, 28, 6)
    pen.eye(49, 28, 2.8)
    pen.line(p.INK, 1.8, (52, 38), (55, 40), (59, 39))


def flag(pen: Pen, frame: int) -> None:
    wave = [5, -5][frame]
    top = [(14, 8), (14, 8), (29, 11 - wave), (44, 18 + wave)]
    bottom = [(44, 31 + wave), (29, 37 - wave), (14, 41), (14, 41)]
    tip = (61, 24 - wave)
    with pen.part(4):
        pen.blob(p.RED, *top, tip, tip, *bottom)
    pen.line(p.PINK, 3, (20, 15 - wave / 3), (28, 17 - wave / 2))
    with pen.part():
        pen.box(p.SILVER, 10, 6, 15, 60)
        pen.box(p.SILVER, 5, 56, 20, 62, 2.5)
        pen.dot(p.GOLD, 12.5, 6.5, 4.5)


def coin(pen: Pen, frame: int) -> None:
    squeeze = [1, 0.65, 0.15, 0.65][frame]
    shift = [0, 2.5, 2.5, -2.5][frame]
    half, middle = 27 * squeeze, 32 + shift
    pen.oval(p.ORANGE, 32 - shift - half, 5, 32 - shift + half, 59)
    pen.box(p.ORANGE, 32 - abs(shift), 5, 32 + abs(shift), 59)
    for colour, size, drop in (p.GOLD, 1, 0), (p.ORANGE, 0.78, 0), (p.GOLD, 0.7, 1):
        across, down = half * size, 27 * size
        pen.oval(colour, middle - across, 32 - down + drop, middle + across, 32 + down + drop)
    pen.shape(p.CREAM, *[(middle + x * squeeze, y) for x, y in star_points(0, 33, 14, 7, 5)])


def fire(pen: Pen, frame: int) -> None:
    sway, flicker = [(-7, 0), (0, 5), (7, 0), (1, -4)][frame]
    left, tip, right = (-20, 42 + flicker), (sway, 59), (21, 38 - flicker)
    edge = [(-20, 0), (-29, 20), left, left, (-12, 31), (-12, 46), tip, tip]
    edge += [(13, 43), (12, 28), right, right, (29, 18), (20, 0)]
    for colour, size in (p.RED, 1), (p.ORANGE, 0.74), (p.YELLOW, 0.46):
        bottom = 62 - (1 - size) * 6
        pen.blob(colour, *[(32 + x * size, bottom - up * size) for x, up in edge])


def explosion(pen: Pen, frame: int) -> None:
    if frame < 2:
        radius = [18, 30][frame]
        for colour, size in (p.RED, 1), (p.GOLD, 0.75), (p.WHITE, 0.42):
            pen.shape(colour, *star_points(32, 32, radius * size, radius * size * 0.6, 9))
    elif frame == 2:
        with pen.part():
            for x, y, puff in (17, 19, 13), (46, 15, 11), (50, 42, 12), (31, 51, 10), (12, 43, 9):
                pen.dot(p.GREY, x, y, puff)
        pen.shape(p.ORANGE, *star_points(32, 32, 27, 16, 7))
        pen.shape(p.YELLOW, *star_points(32, 32, 15, 8, 7))
    else:
        with pen.part():
            for n in range(7):
                pen.dot(p.SILVER, *around(32, 32, 23, n / 7), 5 + n % 2 * 2)
                pen.dot(p.SILVER, *around(32, 32, 20, n / 7 + 0.04), 4)
        for n in range(3):
            pen.dot(p.ORANGE, *around(32, 32, 8, n / 3), 2)
