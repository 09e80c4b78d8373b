"""Characters face right. Their four frames are: stand, walk, walk, jump."""

from typing import NamedTuple

from scripts.art import palette as p
from scripts.art.pen import Pen, Point


class Pose(NamedTuple):
    far_foot: Point
    near_foot: Point
    far_hand: Point
    near_hand: Point


POSES = [
    Pose((37, 59), (25, 59), (45, 46), (20, 47)),
    Pose((44, 56), (19, 59), (40, 46), (33, 46)),
    Pose((24, 55), (35, 59), (49, 42), (15, 44)),
    Pose((46, 52), (15, 55), (53, 33), (10, 33)),
]


def leg(pen: Pen, colour: str, boot: str, hip: float, foot: Point) -> None:
    x, y = foot
    with pen.part(1.5):
        pen.line(colour, 7, (hip, 48), (x, y - 2))
        pen.box(boot, x - 4, y - 3, x + 6, y + 3, 2.5)


def arm(pen: Pen, colour: str, glove: str, shoulder: float, hand: Point) -> None:
    with pen.part(1.5):
        pen.line(colour, 6, (shoulder, 40), hand)
        pen.dot(glove, *hand, 3.7)


def body(pen: Pen, pose: Pose, colour: str, boot: str, glove: str) -> None:
    """The near arm is left out, because it goes in front of the head."""
    arm(pen, colour, glove, 39, pose.far_hand)
    leg(pen, colour, boot, 35, pose.far_foot)
    leg(pen, colour, boot, 27, pose.near_foot)
    with pen.part():
        pen.box(colour, 20, 32, 43, 52, 6)


def hero(pen: Pen, frame: int) -> None:
    pose = POSES[frame]
    with pen.part():
        pen.box(p.TAN, 11, 33, 25, 48, 4)
    body(pen, pose, p.WHITE, p.TAN, p.SKIN)
    pen.line(p.RED, 4, (25, 36), (33, 38), (40, 36))
    with pen.part(2):
        pen.box(p.SKIN, 17, 12, 49, 35, 11)
        pen.box(p.BROWN, 17, 14, 24, 27, 3)
    with pen.part(2):
        pen.blob(p.WHITE, (14, 17), (14, 17), (16, 2), (33, 2), (49, 2), (50, 17), (50, 17))
        pen.box(p.TAN, 15, 11, 49, 14)
        pen.box(p.WHITE, 10, 14, 57, 19, 2.4)
    pen.eye(33, 25, 2.3)
    pen.eye(43, 25, 2.3)
    pen.line(p.RUST, 1.4, (36, 30), (38, 31), (40, 30))
    arm(pen, p.WHITE, p.SKIN, 24, pose.near_hand)


def robot(pen: Pen, frame: int) -> None:
    pose = POSES[frame]
    body(pen, pose, p.AZURE, p.SILVER, p.SILVER)
    pen.dot(p.YELLOW, 36, 42, 3.5)
    pen.line(p.SILVER, 3, (31, 6), (31, 12))
    pen.dot(p.RED, 31, 5.5, 3.5)
    with pen.part():
        pen.box(p.SILVER, 14, 11, 52, 35, 6)
    pen.box(p.INK, 24, 15, 49, 30, 4)
    for x in 29, 40:
        pen.box(p.CYAN, x, 18, x + 5.5, 27, 2)
    with pen.part(1.5):
        pen.dot(p.ORANGE, 16, 23, 4.5)
    arm(pen, p.AZURE, p.SILVER, 24, pose.near_hand)


def knight(pen: Pen, frame: int) -> None:
    # The sword arm hardly swings, or the sword would vanish behind the helmet.
    x, y = [(50, 45), (49, 46), (51, 43), (54, 35)][frame]
    pose = POSES[frame]._replace(far_hand=(x - 1, y))
    with pen.part(1.5):
        pen.shape(p.WHITE, (x - 2, y), (x, y - 22), (x + 3.5, y - 27), (x + 6, y - 21), (x + 3, y))
        pen.line(p.GOLD, 3, (x - 4, y - 5), (x + 4.5, y - 4))
    body(pen, pose, p.GREY, p.SILVER, p.SILVER)
    with pen.part(2):
        pen.blob(p.RED, (33, 12), (32, 1), (14, 1), (6, 12), (5, 22), (5, 22), (18, 14))
    with pen.part():
        pen.box(p.SILVER, 16, 8, 46, 35, 12)
        pen.box(p.SILVER, 16, 22, 46, 35, 4)
    pen.line(p.WHITE, 2.5, (21, 17), (25, 13))
    pen.box(p.INK, 26, 18, 46, 25, 2)
    for left in 32, 40:
        pen.dot(p.WHITE, left, 21.5, 1.8)
        pen.line(p.SLATE, 1.8, (left, 28), (left, 32))
    shield(pen, pose.near_hand[0] + 2, pose.near_hand[1] - 2)


def shield(pen: Pen, x: float, y: float) -> None:
    left, right, tip = (x - 8, y - 8), (x + 8, y - 8), (x, y + 10)
    with pen.part(2):
        pen.blob(p.BLUE, left, left, right, right, (x + 9, y + 4), tip, tip, (x - 9, y + 4))
    pen.dot(p.GOLD, x, y - 1, 3.2)


def cat(pen: Pen, frame: int) -> None:
    paws = [
        [(23, 59), (45, 59), (15, 59), (37, 59)],
        [(26, 59), (51, 56), (9, 58), (33, 59)],
        [(14, 56), (37, 57), (22, 59), (46, 59)],
        [(12, 57), (58, 48), (6, 53), (51, 53)],
    ][frame]
    with pen.part(1.5):
        pen.line(p.ORANGE, 6, (14, 41), (8, 36), (6, 29), (8, 22))
        pen.line(p.CREAM, 6, (8, 22), ([9, 12, 6, 5][frame], 17))
    with pen.part():
        for hip, paw in zip((21, 43, 17, 38), paws, strict=True):
            pen.line(p.ORANGE, 6, (hip, 46), paw)
            pen.dot(p.CREAM, *paw, 3.2)
        pen.box(p.ORANGE, 10, 33, 48, 53, 9)
    for x in 17, 23:
        pen.line(p.RUST, 2.6, (x, 35.5), (x, 41))
    with pen.part():
        pen.soft_shape(p.ORANGE, (25, 22), (26, 5), (38, 14))
        pen.soft_shape(p.ORANGE, (45, 14), (57, 5), (58, 22))
        pen.box(p.ORANGE, 22, 12, 61, 41, 13)
        pen.oval(p.CREAM, 36, 28, 55, 40)
    pen.shape(p.PINK, (27.5, 17), (28, 9), (34, 14))
    pen.shape(p.PINK, (49, 14), (55, 9), (55.5, 17))
    pen.eye(37, 25, 2.8)
    pen.eye(52, 25, 2.8)
    pen.shape(p.RED, (42, 29.5), (48, 29.5), (45, 33))
    pen.line(p.INK, 1.2, (41, 35), (43, 35.5), (45, 33.5), (47, 35.5), (49, 35))
    for y in 29, 34:
        pen.line(p.INK, 1.1, (26, y), (32, 16 + y / 2))
