"""Most news of a place is that someone has come, gone or changed. That can be sent alone."""

from msgspec.structs import replace

from netcode.protocol.notices import Member, MemberChanges, Place, Roster

Members = tuple[Member, ...]


def same_but_for_people(old: Place, new: Place) -> bool:
    return _with_people(old, (), ()) == _with_people(new, (), ())


def difference(old: Place, new: Place) -> Roster:
    return Roster(*map(_changes, _people(old), _people(new)))


def applied(place: Place, roster: Roster) -> Place:
    return _with_people(place, *map(_changed, _people(place), (roster.members, roster.entrants)))


def _people(place: Place) -> tuple[Members, Members]:
    return place.room.members if place.room else (), place.event.entrants if place.event else ()


def _with_people(place: Place, members: Members, entrants: Members) -> Place:
    room, event = place.room, place.event
    return replace(
        place,
        room=room and replace(room, members=members),
        event=event and replace(event, entrants=entrants),
    )


def _changes(old: Members, new: Members) -> MemberChanges | None:
    if old == new:
        return None
    before = {each.id: each for each in old}
    changed = tuple(each for each in new if before.pop(each.id, None) != each)
    return MemberChanges(changed, tuple(before))


def _changed(members: Members, changes: MemberChanges | None) -> Members:
    if not changes:
        return members
    by_id = {each.id: each for each in (*members, *changes.changed)}
    return tuple(by_id[id_] for id_ in sorted(by_id.keys() - changes.gone))
