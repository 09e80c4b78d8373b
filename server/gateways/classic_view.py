"""Cuts each classic client's view from records that are encoded once.

The map is divided into strips. Each strip that has a viewer gets a copy of all the records that can
be seen from it, from left to right, so that a viewer's share is a single slice.
"""

import numpy as np

from netcode.basics import VIEW_HEIGHT, VIEW_WIDTH, Array
from netcode.replication.changes import Motion

MARGIN = 60  # px around the view
STRIP = 192
NEIGHBOURHOOD = 128  # px; in a crush, viewers this close share their choice of the nearest
FAR = 1e10  # px; more than lies between any two things


def cut(records: Array, rows: Array, own: Array, motion: Motion, most: int) -> list[bytes]:
    """For the viewer in each of the rows `own`. It fills in the records' places itself."""
    records["x"], records["y"] = x, y = motion.place.take(rows, 1)
    reach = MARGIN + min(motion.radius[rows].max(initial=0), VIEW_HEIGHT)
    whole, size = records.view(f"V{records.itemsize}"), records.itemsize
    own_x, own_y = motion.place.take(own, 1)

    order = x.argsort()
    strips = np.array(sorted(set((own_strips := own_y // STRIP).tolist())))
    middles = ((strips + 0.5) * STRIP).astype(np.float32)[:, None]
    seen = abs(y[order].astype(np.float32) - middles) <= float(STRIP + VIEW_HEIGHT) / 2 + float(
        reach
    )
    strip, column = np.divmod(np.flatnonzero(seen), max(1, len(rows)))
    chosen = order[column]
    keys, middle = strip * FAR + x[chosen], strips.searchsorted(own_strips) * FAR + own_x
    start = keys.searchsorted(middle - (VIEW_WIDTH / 2 + reach))
    stop = keys.searchsorted(middle + (VIEW_WIDTH / 2 + reach))
    crushed = (stop - start > most).nonzero()[0].tolist()
    stop[crushed] = start[crushed]

    encoded = whole.take(chosen).tobytes()
    spans = zip((start * size).tolist(), (stop * size).tolist(), strict=True)
    cuts = [encoded[begin:end] for begin, end in spans]

    shared: dict[tuple[float, float], tuple[bytes, set[int]]] = {}
    index_of = dict(zip(rows.tolist(), range(len(rows)), strict=True)) if crushed else {}
    for viewer in crushed:
        place = own_x[viewer] // NEIGHBOURHOOD, own_y[viewer] // NEIGHBOURHOOD
        if place not in shared:
            nearest = np.hypot(x - own_x[viewer], y - own_y[viewer]).argpartition(most)[:most]
            shared[place] = whole[nearest].tobytes(), set(nearest.tolist())
        cuts[viewer], included = shared[place]
        if (index := index_of.get(own[viewer])) is not None and index not in included:
            cuts[viewer] += whole[index].tobytes()
    return cuts
