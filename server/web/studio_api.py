"""What the Studio's page and the console ask for over HTTP. It is all internal.

A request shows the token of a session on /play, so the join password and removals hold here too.
"""

import asyncio
import tempfile
from collections.abc import Awaitable, Callable
from typing import Annotated, TypeVar

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler

from game.common.labels import printable
from game.engine.mods.texts import LONGEST_TITLE
from netcode.basics import WireError
from netcode.protocol import messages
from netcode.protocol.commands import Text
from server.core import GameServer
from server.people.guessing import Guesses, is_a_neighbour
from server.people.session import Session
from server.refusal import RefusedError, checked_name
from server.studio.projects import archives, authors, content, versions
from server.studio.projects.versions import Project
from server.studio.studio import Studio
from server.transport.limits import BUSY_COMMAND, STARTING_COMMAND, Allowance, Rate
from server.web import bodies

Body = TypeVar("Body")
Action = Callable[[web.Request, Session], Awaitable[object]]
Revision = Annotated[int, msgspec.Meta(ge=1, le=2**53)]
Approval = Annotated[int, msgspec.Meta(ge=0, le=2**53)]  # a revision, or 0 for none
LARGEST_SAVE, LARGEST_OTHER = 2_000_000, 4000  # bytes
NEW_AUTHORS = Rate(1 / 20, 100)  # from everyone together


class Typed(msgspec.Struct):
    text: Text


class NewProject(msgspec.Struct):
    starter: Text
    title: Annotated[str, msgspec.Meta(max_length=LONGEST_TITLE)]


class StudioApi:
    def __init__(self, server: GameServer, studio: Studio) -> None:
        self._server, self._gateway, self._studio = server, server.studio, studio
        self._run = studio.database.run
        self._guesses = Guesses(server.services.timers, self._is_signed_in_at)
        self._new_authors = Allowance(NEW_AUTHORS)
        self._decoding = asyncio.Lock()  # A photo takes much memory, so one at a time.
        self._open_project: dict[int, str] = {}  # by author

    def routes(self) -> list[web.RouteDef]:
        actions: list[tuple[str, str, Action]] = [
            ("POST", "sign-up", self._sign_up),
            ("POST", "sign-in", self._sign_in),
            ("POST", "files", self._add_file),
            ("GET", "projects", self._list),
            ("POST", "projects", self._create),
            ("POST", "zip", self._upload),
            ("GET", "projects/{id}", self._read),
            ("PUT", "projects/{id}", self._save),
            ("DELETE", "projects/{id}", self._delete),
            ("GET", "projects/{id}/versions", self._history),
            ("GET", r"projects/{id}/versions/{revision:\d{1,15}}", self._read),
            ("GET", "projects/{id}/zip", self._download),
            ("PUT", "projects/{id}/handed-in", self._hand_in),
            ("PUT", "host/projects/{id}/approved", self._approve),
            ("GET", "host/class", self._overview),
            ("PUT", "host/open", self._open),
            ("GET", "host/zip", self._download),
            ("DELETE", r"host/authors/{id:\d{1,15}}", self._delete_author),
        ]
        return [
            web.route(
                method, f"/studio/api/{path}", self._handler(action, path.startswith("host/"))
            )
            for method, path, action in actions
        ]

    def _handler(self, action: Action, is_the_hosts: bool) -> Handler:
        async def handle(request: web.Request) -> web.StreamResponse:
            try:
                token = request.headers.get("Authorization", "").removeprefix("Bearer ")[:200]
                session = self._gateway.session_of(token)
                if is_the_hosts and not session.admin:
                    raise RefusedError("ERR_PERMISSION_DENY")
                self._gateway.charge(session, BUSY_COMMAND)
                answer, status = await action(request, session), 200
            except RefusedError as error:
                answer, status = error.notice(), 400
            if isinstance(answer, web.StreamResponse):
                return answer
            body, private = msgspec.json.encode(answer), {"Cache-Control": "no-store"}
            return web.Response(
                body=body, status=status, content_type="application/json", headers=private
            )

        return handle

    async def _sign_up(self, request: web.Request, session: Session) -> object:
        name = checked_name((await _body(request, Typed)).text)
        name = self._gateway.admit(session, name)
        if not self._new_authors.spend(self._server.services.timers.seconds):
            raise RefusedError("ERR_TOO_FAST")
        self._gateway.sign_in(session, author := await self._run(authors.add, name))
        return author

    async def _sign_in(self, request: web.Request, session: Session) -> object:
        code = (await _body(request, Typed)).text
        self._guesses.check(session.address, code, session)
        if not (author := await self._run(authors.with_code, code)):
            self._guesses.note_wrong(session.address, code, session)
            raise RefusedError("ERR_WRONG_PERSONAL_CODE")
        self._gateway.sign_in(session, author)
        return author

    async def _list(self, request: web.Request, session: Session) -> object:
        author = self._gateway.author_of(session)
        self._open_project.pop(author.id, None)
        return await self._run(versions.listed, author.id)

    async def _create(self, request: web.Request, session: Session) -> object:
        author, new = self._gateway.author_of(session), await _body(request, NewProject)
        starter = content.starter(new.starter, printable(new.title))
        return await self._run(versions.create, author.id, starter, ())

    async def _upload(self, request: web.Request, session: Session) -> object:
        author, name = self._gateway.author_of(session), request.query.get("name", "")
        unpacked = await self._decode(request, session, lambda data: archives.unpack(data, name))
        return await self._run(versions.create, author.id, *unpacked)

    async def _add_file(self, request: web.Request, session: Session) -> object:
        author, name = self._gateway.author_of(session), request.query.get("name", "")
        file = await self._decode(request, session, lambda data: archives.plain_file(name, data))
        await self._run(authors.add_file, author.id, file)
        return file.digest

    async def _read(self, request: web.Request, session: Session) -> object:
        project = await self._project(request, session)
        if not session.admin:
            self._open_project[project.author] = project.id
        revision = int(request.match_info.get("revision", project.revision))
        found = await self._run(versions.content_of, project.id, revision)
        return {"project": project, "content": found}

    async def _save(self, request: web.Request, session: Session) -> object:
        project = await self._own_project(request, session)
        save = await _body(request, versions.Save, LARGEST_SAVE)
        content.checked(save.content)
        self._open_project[project.author] = project.id
        return await self._run(versions.save, project.id, save)

    async def _delete(self, request: web.Request, session: Session) -> None:
        project = await self._own_project(request, session)
        if project.approved:
            raise RefusedError("ERR_IS_APPROVED")
        await self._run(versions.delete, project.id)

    async def _history(self, request: web.Request, session: Session) -> object:
        return await self._run(versions.history, (await self._project(request, session)).id)

    async def _hand_in(self, request: web.Request, session: Session) -> object:
        project = await self._own_project(request, session)
        await self._run(versions.hand_in, project.id, await _body(request, Revision))
        return await self._project(request, session)

    async def _download(self, request: web.Request, session: Session) -> object:
        self._gateway.charge(session, STARTING_COMMAND)
        if "id" in request.match_info:
            projects = [await self._project(request, session)]
        else:
            projects = await self._run(versions.listed)
        with tempfile.SpooledTemporaryFile(20_000_000) as file:
            await self._run(versions.write_zip, projects, file)
            return await bodies.send(
                request, file, "application/zip", {"Cache-Control": "no-store"}
            )

    async def _overview(self, request: web.Request, session: Session) -> object:
        runtime, has_any = self._studio.runtime, self._studio.database.path.exists()
        here = {author.id for each, author in self._gateway.authors.items() if each.is_connected}
        return {
            "open": self._server.controls.preferences.studio,
            "progress": None if runtime.bundle else runtime.progress,
            "authors": await self._run(authors.everyone) if has_any else [],
            "projects": await self._run(versions.listed) if has_any else [],
            "atWork": {author: self._open_project.get(author, "") for author in here},
        }

    async def _open(self, request: web.Request, session: Session) -> None:
        """Opening it again tries a failed fetch again."""
        self._server.controls.open_studio(is_open := await _body(request, bool))
        self._gateway.review()
        if is_open:
            self._studio.runtime.prepare()

    async def _approve(self, request: web.Request, session: Session) -> None:
        project, revision = (
            await self._project(request, session),
            await _body(request, Approval),
        )
        await (
            self._studio.approve(project, revision) if revision else self._studio.withdraw(project)
        )

    async def _delete_author(self, request: web.Request, session: Session) -> None:
        author = int(request.match_info["id"])
        for project in await self._run(versions.listed, author):
            await self._studio.withdraw(project)
        self._gateway.sign_out(author)
        await self._run(authors.delete, author)

    async def _project(self, request: web.Request, session: Session) -> Project:
        """The host can read anyone's."""
        if session.admin:
            return await self._run(versions.find, None, request.match_info["id"])
        return await self._own_project(request, session)

    async def _own_project(self, request: web.Request, session: Session) -> Project:
        author = self._gateway.author_of(session)
        return await self._run(versions.find, author.id, request.match_info["id"])

    async def _decode(
        self, request: web.Request, session: Session, decode: Callable[[bytes], Body]
    ) -> Body:
        self._gateway.charge(session, STARTING_COMMAND)
        data = await bodies.receive(request, archives.LARGEST_UPLOAD)
        async with self._decoding:
            return await asyncio.to_thread(decode, data)

    def _is_signed_in_at(self, address: str, code: str) -> bool:
        signed_in = self._gateway.authors.items()
        return any(
            is_a_neighbour(each, address) and author.code == code for each, author in signed_in
        )


async def _body(request: web.Request, kind: type[Body], most: int = LARGEST_OTHER) -> Body:
    try:
        return messages.decode(msgspec.json.Decoder(kind), await bodies.receive(request, most))
    except WireError as error:
        raise RefusedError("ERR_BAD_MESSAGE", cause=str(error)[:200]) from None
