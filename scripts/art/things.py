"""Sprites with a single frame."""

from scripts.art import palette as p
from scripts.art.pen import Pen, around, star_points


def heart(pen: Pen) -> None:
    half = [(0, 17), (0, 17), (7, 5), (25, 5), (32, 22), (24, 40), (0, 59), (0, 59)]
    with pen.part(5):
        for side in -1, 1:
            pen.blob(p.RED, *[(32 + side * x, y) for x, y in half])
    pen.line(p.WHITE, 4, (11, 22), (13, 16), (18, 14))


def gem(pen: Pen) -> None:
    pen.shape(p.CYAN, (16, 8), (48, 8), (61, 25), (32, 59), (3, 25))
    pen.shape(p.FROST, (16, 8), (32, 8), (20, 25), (3, 25))
    pen.shape(p.WHITE, (32, 8), (44, 25), (20, 25))
    pen.shape(p.AZURE, (3, 25), (20, 25), (32, 59))
    pen.shape(p.BLUE, (44, 25), (61, 25), (32, 59))


def key(pen: Pen) -> None:
    with pen.part(2.5):
        pen.dot(p.GOLD, 17, 31, 15)
        pen.box(p.GOLD, 26, 26, 62, 35, 3)
        pen.box(p.GOLD, 42, 30, 48, 44, 2)
        pen.box(p.GOLD, 54, 30, 61, 47, 2)
        pen.dot(p.CLEAR, 16, 31, 6.5)
    pen.line(p.CREAM, 2.5, (7, 25), (10, 21.5), (14, 20))


def star(pen: Pen) -> None:
    with pen.part(4):
        pen.soft_shape(p.GOLD, *star_points(32, 34, 29.5, 15, 5))
    pen.line(p.CREAM, 3, (16, 28), (26, 26), (31, 16))


def apple(pen: Pen) -> None:
    pen.line(p.WOOD, 4, (32, 20), (31, 11), (27, 5))
    with pen.part(5):
        for side in -1, 1:
            half = [(-6, 22), (10, 12), (28, 18), (28, 44), (14, 65), (-6, 58)]
            pen.blob(p.RED, *[(32 + side * x, y) for x, y in half])
    with pen.part(2):
        pen.blob(p.GREEN, (34, 13), (34, 13), (37, 2), (52, 3), (52, 3), (47, 14))
    pen.line(p.WHITE, 4, (13, 33), (15, 27), (19, 24))


def bomb(pen: Pen) -> None:
    pen.line(p.SAND, 3.5, (40, 22), (45, 13), (52, 11))
    pen.soft_shape(p.SILVER, (32, 21), (37, 15), (47, 22), (43, 29))
    with pen.part(6):
        pen.dot(p.SLATE, 27, 40, 22)
    pen.line(p.WHITE, 4, (13, 36), (15, 30), (21, 26))
    pen.shape(p.ORANGE, *star_points(53, 11, 9.5, 5, 7))
    pen.dot(p.YELLOW, 53, 11, 3.7)


def chest(pen: Pen) -> None:
    with pen.part():
        pen.box(p.GOLD, 3, 12, 61, 50, 13)
        pen.box(p.GOLD, 3, 32, 61, 62, 3)
    pen.box(p.WOOD, 12, 12, 52, 29)
    pen.box(p.BROWN, 12, 37, 52, 56)
    pen.box(p.BROWN, 12, 20, 52, 21.5)
    pen.box(p.BARK, 12, 46, 52, 47.5)
    pen.box(p.INK, 3, 32, 61, 34)
    with pen.part(2):
        pen.box(p.YELLOW, 25, 26, 39, 44, 4)
    pen.dot(p.INK, 32, 33, 2.8)
    pen.line(p.INK, 2.5, (32, 33), (32, 39))


def potion(pen: Pen) -> None:
    pen.box(p.WOOD, 26, 2, 38, 12, 2)
    with pen.part(2):
        pen.dot(p.FROST, 32, 41, 21)
        pen.box(p.FROST, 25, 12, 39, 26)
        pen.box(p.FROST, 21, 10, 43, 16, 2.5)
    pen.dot(p.PURPLE, 32, 41, 17.5)
    pen.box(p.FROST, 20, 23, 44, 30, 3)
    pen.oval(p.LILAC, 17, 28, 47, 36)
    pen.dot(p.LILAC, 39, 43, 3)
    pen.dot(p.LILAC, 32, 51, 2)
    pen.line(p.WHITE, 3, (20, 40), (21, 46))


def rocket(pen: Pen) -> None:
    pen.blob(p.ORANGE, (19, 23), (9, 24), (2, 32), (2, 32), (9, 40), (19, 41))
    pen.oval(p.YELLOW, 8, 28, 22, 36)
    with pen.part():
        pen.soft_shape(p.RED, (12, 11), (24, 12), (39, 26), (21, 26))
        pen.soft_shape(p.RED, (12, 53), (24, 52), (39, 38), (21, 38))
    with pen.part(4):
        pen.oval(p.WHITE, 16, 19, 56, 45)
        pen.blob(
            p.RED, (48, 21), (48, 21), (57, 25), (62, 32), (62, 32), (57, 39), (48, 43), (48, 43)
        )
    with pen.part(2):
        pen.dot(p.AZURE, 36, 31.5, 6)
    pen.dot(p.WHITE, 34, 29.5, 1.7)


def arrow(pen: Pen) -> None:
    with pen.part(4):
        pen.box(p.GOLD, 3, 23, 38, 41, 3)
        pen.soft_shape(p.GOLD, (34, 9), (60, 32), (34, 55))
    pen.line(p.CREAM, 3, (8, 28), (28, 28))


def ball(pen: Pen) -> None:
    with pen.part(5):
        pen.dot(p.WHITE, 32, 32, 30)
        for n, colour in enumerate([p.RED, p.GOLD, p.BLUE]):
            rim = [around(32, 32, 30, n / 3 + step / 60) for step in range(11)]
            pen.shape(colour, (28, 27), *rim)
    with pen.part(1):
        pen.dot(p.WHITE, 28, 27, 5)


def football(pen: Pen) -> None:
    with pen.part(4):
        pen.dot(p.WHITE, 32, 32, 30)
        pen.shape(p.INK, *(around(32, 32, 11, n / 5) for n in range(5)))
        for n in range(5):
            pen.line(p.GREY, 1.5, around(32, 32, 11, n / 5), around(32, 32, 21, n / 5))
            rim = [around(32, 32, 30, n / 5 + step / 80) for step in range(-4, 5)]
            pen.shape(p.INK, around(32, 32, 20, n / 5), *rim)


def player_from_above(pen: Pen, shirt: str) -> None:
    """It faces right, as a Heading of 0 does."""
    with pen.part(1):
        for y in 22, 42:
            pen.box(p.GOLD, 36, y - 6, 58, y + 6, 6)
    with pen.part(1):
        for y in 9, 55:
            pen.dot(p.SKIN, 41, y, 6.5)
    with pen.part():
        pen.box(shirt, 6, 3, 42, 61, 18)
    with pen.part(1):
        pen.dot(p.SKIN, 44, 32, 4)
        pen.dot(p.SKIN, 32, 32, 12)
        pen.oval(p.BARK, 18, 20, 37, 44)


def red_player(pen: Pen) -> None:
    player_from_above(pen, p.RED)


def blue_player(pen: Pen) -> None:
    player_from_above(pen, p.AZURE)


def tree(pen: Pen) -> None:
    with pen.part():
        pen.shape(p.WOOD, (27, 38), (37, 38), (38, 57), (42, 62), (22, 62), (26, 57))
    with pen.part(5):
        for x, y, radius in (32, 17, 15), (18, 29, 14), (46, 29, 14), (32, 34, 13):
            pen.dot(p.GREEN, x, y, radius)
    pen.line(p.LIME, 4, (24, 14), (27, 10), (32, 9))
    pen.line(p.LIME, 4, (11, 27), (15, 23))
    pen.line(p.MOSS, 2.5, (34, 28), (38, 30), (42, 28))


def cloud(pen: Pen) -> None:
    with pen.part(4):
        pen.box(p.WHITE, 2, 30, 62, 51, 10)
        pen.dot(p.WHITE, 26, 27, 15)
        pen.dot(p.WHITE, 44, 31, 11)


def crown(pen: Pen) -> None:
    tips = [(7, 19), (32, 11), (57, 19)]
    with pen.part():
        pen.soft_shape(p.GOLD, (12, 50), tips[0], (21, 33), tips[1], (43, 33), tips[2], (52, 50))
        for x, y in tips:
            pen.dot(p.GOLD, x, y, 4.5)
    with pen.part(2):
        pen.box(p.YELLOW, 9, 48, 55, 57, 3)
    pen.dot(p.RED, 32, 37, 5)
    pen.dot(p.BLUE, 18, 41, 3)
    pen.dot(p.BLUE, 46, 41, 3)


def nought(pen: Pen) -> None:
    with pen.part():
        pen.dot(p.BLUE, 32, 32, 28)
        pen.dot(p.CLEAR, 32, 32, 15)
    pen.line(p.FROST, 3, *[around(32, 32, 22, 0.82 + step / 50) for step in range(6)])


def cross(pen: Pen) -> None:
    with pen.part():
        pen.line(p.RED, 14, (12, 12), (52, 52))
        pen.line(p.RED, 14, (52, 12), (12, 52))
    pen.line(p.PINK, 3, (12, 10), (21, 19))
