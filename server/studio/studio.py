"""The Studio's parts that wait for the disk: what is stored, and what is downloaded."""

import asyncio
import contextlib
from pathlib import Path

import msgspec

from netcode.protocol.worker import Declaration
from server.refusal import RefusedError
from server.studio.playing.showcase import Showcase
from server.studio.projects import versions
from server.studio.projects.database import StudioDatabase
from server.studio.projects.versions import Project
from server.studio.runtime.runtime import Runtime


class Studio:
    def __init__(self, folder: Path, files: Path | None, showcase: Showcase) -> None:
        """`folder` is the data folder."""
        self.database, self.runtime = (
            StudioDatabase(folder),
            Runtime(files, folder / "studio-files"),
        )
        self._showcase = showcase

    async def start(self, is_open: bool) -> None:
        """Games can be approved and played while the Studio is closed."""
        approved, projects = [], []
        if self.database.path.exists():
            with contextlib.suppress(RefusedError):  # The log has the cause, and all else works.
                approved = await self.database.run(versions.approved)
                projects = await self.database.run(versions.listed)
        for project, content, declaration in approved:
            declared = msgspec.json.decode(declaration, type=Declaration)
            version = project.id, project.approved or 0
            self._showcase.add(version, project.author_name, content, declared)
        if is_open or any(project.handed_in for project in projects):
            self.runtime.prepare()

    async def approve(self, project: Project, revision: int) -> None:
        """It is loaded once in the host's browser, so that nothing rests on its author's word."""
        content = await self.database.run(versions.content_of, project.id, revision)
        loaded: asyncio.Queue[Declaration | None] = asyncio.Queue()
        self._showcase.try_out((project.id, revision), content, loaded.put_nowait)
        if not (declared := await loaded.get()):
            raise RefusedError("ERR_DOES_NOT_LOAD")
        declaration = msgspec.json.encode(declared)
        await self.database.run(versions.approve, project.id, revision, declaration)
        self._showcase.add((project.id, revision), project.author_name, content, declared)

    async def withdraw(self, project: Project) -> None:
        await self.database.run(versions.approve, project.id, None, None)
        self._showcase.withdraw(project.id)
