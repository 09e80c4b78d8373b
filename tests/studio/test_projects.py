"""Who can reach a project, and that none is lost."""

import io
import sqlite3
import zipfile

import pytest
from PIL import Image
from support.programs import ROOT, wait_for
from support.studio import FILES, RefusedError, open_studio, pupil_of, teacher_of

from server import refusal
from server.storage import schema
from server.studio.projects import archives, authors, database, versions
from server.studio.projects.content import Content, checked, starter
from server.testing import Sandbox

NEW = {"starter": "coins", "title": "Coins"}


def refused(call, *asked):
    with pytest.raises((RefusedError, refusal.RefusedError)) as error:
        call(*asked)
    return error.value.args[0]


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, each in files.items():
            archive.writestr(name, each)
    return data.getvalue()


def test_only_a_personal_code_opens_a_project_also_after_a_restart(start_server):
    server = start_server(FILES)
    with pupil_of(server) as early:
        assert refused(early, "POST", "sign-up", {"text": "Ann"}) == "ERR_STUDIO_CLOSED"
    assert not list(server.data.glob("studio*"))
    open_studio(server)
    with pupil_of(server, "Ann") as ann, pupil_of(server, "Bo") as bo, pupil_of(server) as other:
        path = f"projects/{ann('POST', 'projects', NEW)['id']}"
        for asked in ("GET", path), ("DELETE", path), ("GET", f"{path}/zip"):
            assert refused(bo, *asked) == "ERR_PROJECT_NOT_FOUND"
        assert refused(bo, "GET", "host/class") == "ERR_PERMISSION_DENY"
        assert refused(other, "GET", path) == "ERR_SIGN_IN"
        assert refused(other, "POST", "sign-up", {"text": " АNN "}) == "ERR_AUTHOR_EXISTS"
        assert refused(other, "POST", "sign-in", {"text": "Ann"}) == "ERR_WRONG_PERSONAL_CODE"
    server.kill()
    server = start_server(FILES)
    with pupil_of(server) as again, teacher_of(server) as teacher:
        code = teacher("GET", "host/class")["authors"][0]["code"]
        again("POST", "sign-in", {"text": code.lower().replace("-", " ")})
        assert "def setup" in again("GET", path)["content"]["texts"]["coins.py"]

        again.connection.say("join-room", code="ARENA", nickname="Ann")
        again.connection.hear("scene")
        teacher.connection.say("get-overview")
        [visitor] = teacher.connection.hear("overview")["players"]
        teacher.connection.say("remove-player", id=visitor["id"])
        teacher.connection.hear("overview")
        assert refused(again, "GET", path) == "ERR_KICKED"
        with pupil_of(server) as elsewhere:
            assert refused(elsewhere, "POST", "sign-in", {"text": code}) == "ERR_KICKED"
            teacher.connection.say("set-controls", joinPassword="sesame")
            teacher.connection.hear("overview")
            assert refused(elsewhere, "POST", "sign-up", {"text": "Cy"}) == "ERR_PASSWORD_NEEDED"


def test_a_zip_with_a_photo_goes_up_and_down_and_runs_under_games_and_mods(start_server, tmp_path):
    open_studio(server := start_server(FILES))
    folder = ROOT / "examples" / "mods" / "shooter"
    files = {f"any/Shooter/{p.name}": p.read_bytes() for p in folder.iterdir() if p.is_file()}
    Image.effect_noise((3000, 2000), 60).save(photo := io.BytesIO(), "JPEG")
    files |= {"any/Shooter/me.jpg": photo.getvalue(), "__MACOSX/._x.py": b"\xff"}
    with pupil_of(server, "../王 小明?") as ann:
        project = ann("POST", "zip", zipped(files))
        (download := tmp_path / "mine.zip").write_bytes(ann("GET", f"projects/{project['id']}/zip"))
        again = ann("POST", "zip", download.read_bytes())
        texts = [
            ann("GET", f"projects/{each['id']}")["content"]["texts"] for each in (project, again)
        ]
        assert texts[0] == texts[1] and again["title"] == "Shooter"
        assert refused(ann, "POST", "files?name=a.png", b"junk") == "ERR_BAD_FILE"
    other = start_server(f"--games={download}", "--mode=shooter", f"--data={tmp_path / 'other'}")
    assert "Loaded the mod shooter" in other.log and "line" not in other.log
    zipfile.ZipFile(download).extractall(tmp_path)
    with Sandbox([tmp_path / "王 小明" / "Shooter"], mode="shooter") as game:
        assert game.join().alive


def test_a_damaged_database_is_left_alone_and_all_else_works(start_server, tmp_path):
    (data := tmp_path / "data").mkdir()
    (data / "studio.sqlite3").write_bytes(junk := b"not a database" * 99)
    open_studio(server := start_server(FILES))
    with pupil_of(server) as ann:
        assert refused(ann, "POST", "sign-up", {"text": "Ann"}) == "ERR_STUDIO_DISK"
    assert (data / "studio.sqlite3").read_bytes() == junk
    wait_for(lambda: "Cannot use" in server.log)


@pytest.fixture
def db(monkeypatch):
    class Database(sqlite3.Connection):
        now = 1e9

    db = sqlite3.connect(":memory:", factory=Database)
    schema.migrate(db, database.MIGRATIONS)
    monkeypatch.setattr("time.time", lambda: db.now)
    db.project = versions.create(db, authors.add(db, "Ann").id, starter("coins", "Coins"), ()).id
    return db


def save(db, text, base, writer="a", edit=0, keep=False):
    new = versions.Save(Content("", {"a.py": text}), base, writer, edit, keep)
    return versions.save(db, db.project, new)


def kept(db):
    revisions = (revision for revision, _ in versions.history(db, db.project))
    return [versions.content_of(db, db.project, each).texts.get("a.py") for each in revisions]


def test_a_tab_overwrites_only_what_it_has_seen_or_written(db):
    assert save(db, "one", 1, edit=1) == 2
    assert refused(save, db, "other", 1, "b", 9) == "ERR_CHANGED_ELSEWHERE"
    assert save(db, "two", 1, edit=3) == 3  # It never heard of its first save.
    assert refused(save, db, "late", 1, "a", 2) == "ERR_CHANGED_ELSEWHERE"
    assert save(db, "other", 3, "b") == 4
    assert kept(db) == ["other", "two", None]


def test_versions_thin_out_and_keep_last_weeks_and_the_one_handed_in(db):
    revision = save(db, "last week", 1)
    db.now += 7 * 86400
    versions.hand_in(db, db.project, revision := save(db, "handed in", revision))
    for n in range(200):
        db.now += 30
        revision = save(db, str(n), revision, keep=True)
    assert len(kept(db)) == 40 and kept(db)[:10] == [str(n) for n in range(199, 189, -1)]
    assert {"last week", "handed in"} < set(kept(db))
    for n in range(9):
        revision = save(db, str(n) * 190_000, revision, keep=True)
    assert db.execute("SELECT sum(length(content)) FROM versions").fetchone()[0] <= 1_000_000
    assert "handed in" in kept(db)


def test_an_author_has_limits_and_gets_space_back(db):
    def add(n):
        authors.add_file(db, 1, archives.ModFile.of("image/png", bytes([n]) * 4_000_000))

    with db:
        list(map(add, range(7)))
    with pytest.raises(refusal.RefusedError, match="ERR_NO_SPACE"), db:
        add(7)
    used = archives.ModFile.of("", bytes([3]) * 4_000_000).digest
    versions.save(db, db.project, versions.Save(Content("", {}, {"a.png": used}), 1, "a", 1))
    db.now += 601
    add(7)
    assert db.execute("SELECT count(*) FROM files").fetchone() == (2,) and authors.file_of(db, used)
    for _ in range(19):
        versions.create(db, 1, Content("", {}), ())
    assert refused(versions.create, db, 1, Content("", {}), ()) == "ERR_TOO_MANY_PROJECTS"


@pytest.mark.parametrize(
    ("texts", "reason"),
    [
        *(
            ({name: ""}, "ERR_FILE_NAME")
            for name in ("../a.py", "a/b.py", "nul.py", "a.exe", ".py")
        ),
        ({"a.py": "", "A.py": ""}, "ERR_FILE_EXISTS"),
        ({"a.py": "é" * 100_001}, "ERR_TOO_MUCH_TEXT"),
        ({f"{n}.py": "" for n in range(41)}, "ERR_TOO_MANY_FILES"),
    ],
    ids=range(8),
)
def test_a_project_past_a_limit_is_refused(texts, reason):
    assert refused(checked, Content("", texts)) == reason


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"PK junk", "ERR_BAD_ZIP"),
        (zipped({"a.py": "print(1)"}), "ERR_NO_GAME"),
        (zipped({"a.py": "def setup(", "b.txt": bytes(31_000_000)}), "ERR_TOO_LARGE"),
        (zipped({"a.py": "def setup(", "b.txt": "é".encode("cp1252")}), "ERR_NOT_UTF8"),
    ],
    ids=range(4),
)
def test_a_zip_that_cannot_be_used_says_why(data, reason):
    assert refused(archives.unpack, data, "A") == reason


def test_a_zip_from_windows_reads_as_a_clean_one():
    content, _ = archives.unpack(zipped({"My game\\a.py": "\ufeffdef setup(mod):\r\n"}), "A")
    assert content == Content("My game", {"a.py": "def setup(mod):\n"})
