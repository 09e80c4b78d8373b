"""Gather everyone: brings into an event all who can play in it, and says why others cannot."""

import contextlib

from netcode.protocol.notices import Gathered
from server.people.admission import Admission
from server.people.census import Census
from server.people.session import Session
from server.person import has_token
from server.refusal import RefusedError
from server.tournaments.tournament import Tournament


class Gathering:
    def __init__(self, census: Census, admission: Admission) -> None:
        self._census, self._admission = census, admission

    def gather(self, tournament: Tournament) -> Gathered:
        """A page that has given no name yet joins by itself, when it hears of the gathering."""
        if tournament.phase == "finished":
            raise RefusedError("ERR_EVENT_IS_OVER")
        report, sleepers = Gathered(tournament.plan.code), {}
        for session in self._census.sessions:
            is_in = session.tournament is tournament and session.entrant
            if is_in or session.admin or not session.name:
                continue
            try:
                self._check_can_play(session, tournament)
                if session.is_connected:
                    self._bring(session, tournament)
                    report.came.append(session.name)
                else:
                    sleepers[session.person.key] = session.name
            except RefusedError as error:
                report.missed.setdefault(error.reason, []).append(session.name)
        self._await(sleepers | self._long_sleepers(tournament), tournament, report)
        return report

    def recall(self, tournament: Tournament) -> None:
        """It goes on after all, with those who have come or woken while it was finished."""
        for session in self._census.sessions:
            own = tournament.roster.place_of(session.person)
            looks_on = session.tournament is tournament and session.joined and not session.entrant
            has_woken = session.is_idle and own and not own.left and not session.admin
            if looks_on or has_woken:
                with contextlib.suppress(RefusedError):
                    name = self._admission.check(session, own.name if own else session.name)
                    self._census.placement.join_tournament(session, tournament, name)

    def wake(self, session: Session) -> None:
        for tournament in self._census.tournaments:
            if session.person.key in tournament.awaited:
                tournament.awaited.remove(session.person.key)
                with contextlib.suppress(RefusedError):
                    self._check_can_play(session, tournament)
                    self._bring(session, tournament)

    def _check_can_play(self, session: Session, tournament: Tournament) -> None:
        other = session.tournament
        if not session.has_lobby:
            raise RefusedError("ERR_CANNOT_MOVE")
        if other and session.entrant and other is not tournament and not _lets_go(other):
            raise RefusedError("ERR_IN_ANOTHER_EVENT")
        if other is tournament and session.claim:
            raise RefusedError("ERR_WAITS_FOR_A_PLACE")
        self._admission.check_welcome(session)
        own = tournament.roster.place_of(session.person)
        if not (tournament.will_play(own) if own else tournament.takes_newcomers):
            raise RefusedError("ERR_GAME_HAS_STARTED")

    def _bring(self, session: Session, tournament: Tournament) -> None:
        name = self._admission.check(session, session.name)
        self._census.placement.join_tournament(session, tournament, name, gathered=True)

    def _await(self, sleepers: dict[str, str], tournament: Tournament, report: Gathered) -> None:
        """`sleepers` are names by key. Those who are awake have had the free places first."""
        space = tournament.plan.max_players - sum(not each.bot for each in tournament.roster)
        with_a_place = {each.key for each in tournament.roster}
        for key, name in sleepers.items():
            space -= key not in with_a_place
            if space < 0 and key not in with_a_place:
                report.missed.setdefault("ERR_OVER_CLIENT_AMOUNT", []).append(name)
                continue
            for each in self._census.tournaments.every():
                each.awaited.discard(key)
            tournament.awaited.add(key)
            report.asleep.append(name)

    def _long_sleepers(self, tournament: Tournament) -> dict[str, str]:
        """Their sessions have ended, and they still have a place in another event's lobby."""
        names, connected = {}, self._census.sessions.keys()
        for other in self._census.tournaments if tournament.takes_newcomers else ():
            if other is not tournament and other.phase == "lobby" and _lets_go(other):
                for entrant in other.roster:
                    if has_token(entrant.key) and entrant.key not in connected:
                        names[entrant.key] = entrant.name
        return names


def _lets_go(event: Tournament) -> bool:
    return event.phase == "finished" or (event.phase == "lobby" and not event.saved.locked)
