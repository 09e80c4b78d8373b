"""What differs on Windows, against stand-ins that are built from CPython's and pyglet's source."""

import asyncio
import io
import itertools
import os
import socket
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from ifaddr import IP, Adapter
from pyglet.event import EventDispatcher
from pyglet.math import Vec2
from pyglet.window import key
from support.events import Page
from support.programs import ROOT

from game.client.devices.gamepads import XINPUT
from game.client.devices.input_method import InputMethod
from game.client.devices.layout import windows_symbols
from game.common.files import SettingsError
from game.common.folders import lasting_folder
from game.common.lan import Announcer
from netcode.protocol.display import Controls
from server import following, pacing, settings
from server.host.firewall import rules_for
from server.storage.database import Database, DatabaseError
from server.testing.harness import Harness
from server.transport import websocket
from server.transport.accepting import keep_accepting
from server.transport.adapters import likeliest_first, present_hosts
from server.transport.ports import Caller
from server.web.site import Site, greet


def test_the_qr_code_is_written_as_text():
    class Console(io.StringIO):
        encoding = "utf-8"  # and it has no descriptor to write bytes to

    greet(console := Console(), Site(None, "192.0.2.7:20000"), ["192.0.2.7:20000"], "", [])
    assert "█" in console.getvalue()


def test_one_aborted_accept_does_not_end_the_listening():
    async def main():
        loop, made = asyncio.get_running_loop(), asyncio.Event()
        accept, failures = loop.sock_accept, [ConnectionAbortedError(), OSError(22, "name deleted")]

        async def failing(listening):
            if failures:
                raise failures.pop()
            return await accept(listening)

        loop.sock_accept = failing
        with socket.create_server(("127.0.0.1", 0)) as listening:
            task = loop.create_task(keep_accepting(listening, asyncio.Protocol, made.set))
            with socket.create_connection(listening.getsockname()):
                await asyncio.wait_for(made.wait(), 20)
            task.cancel()

    asyncio.run(main())


def test_a_write_that_is_under_way_is_no_sign_of_a_slow_client(monkeypatch):
    class ProactorTransport:
        waiting = 0

        def write(self, data):
            self.waiting += len(data)

        def get_write_buffer_size(self):
            return self.waiting

        def is_closing(self):
            return False

    async def main():
        pipe = websocket.WebSocketPipe(transport := ProactorTransport(), None, "", Caller())
        seen = []
        for completes in [True] * 10 + [False] * 10:
            transport.waiting *= not completes
            pipe.send(b"snapshot")
            clock.now += 1 / 30
            seen.append(pipe.congested)
        assert not any(seen[:10]) and seen[-1]

    clock = SimpleNamespace(now=0.0, perf_counter=lambda: clock.now)
    monkeypatch.setattr(websocket, "time", clock)
    asyncio.run(main())


def test_ticks_are_even_under_a_clock_with_coarse_steps(monkeypatch):
    step, played = 0.0156, []

    def sleep(seconds):
        clock.now += seconds

    async def main():
        loop = asyncio.get_running_loop()

        def coarse_timer(delay, call, *arguments):
            sleep(-(-(clock.now + delay) // step) * step + step - clock.now)
            loop.call_soon(call, *arguments)

        loop.call_later, pacer = coarse_timer, pacing.Pacer(4, lambda *_: None)
        with pacer.serving():
            await pacer.run(lambda _: played.append(clock.now), lambda: len(played) > 30)

    clock = SimpleNamespace(now=100.0, perf_counter=lambda: clock.now, sleep=sleep)
    monkeypatch.setattr(pacing, "time", clock)
    monkeypatch.setattr(pacing, "CLOCK_STEP", step)
    asyncio.run(main())
    gaps = [later - earlier for earlier, later in itertools.pairwise(played[1:])]
    assert gaps == pytest.approx([1 / 30] * 29, abs=0.001)


def test_an_xinput_stick_points_up_and_is_heard_once_after_plugging_in_again(desktop):
    class Controller(EventDispatcher):
        guid, dpad = XINPUT, Vec2()
        leftx = rightx = righty = a = b = x = y = lefttrigger = righttrigger = 0
        lefty = 1  # sThumbLY is above 0 for up

        def open(self):
            pass

    Controller.register_event_type("on_button_press")
    devices, pad = desktop.window.devices, Controller()
    for call in "on_connect", "on_disconnect", "on_connect", "on_connect":
        getattr(devices.gamepads, call)(pad)
    pad.dispatch_event("on_button_press", pad, "a")
    assert (list(devices.menu_keys), devices.read(Controls()).y) == ([key.ENTER], -1)


def test_the_input_method_is_on_only_in_a_field(desktop):
    flags = []
    imm32 = SimpleNamespace(ImmAssociateContextEx=lambda _, context, flag: flags.append(flag))
    desktop.window.input_method = InputMethod(imm32, [7])
    desktop.click("Controls")
    desktop.frame()
    desktop.press(key.ESCAPE)
    desktop.click_at(100, 320)
    desktop.frame()
    assert flags == [0, 0x10]


def test_keys_are_found_by_their_scan_codes():
    french = {17: ord("Z"), 30: ord("Q"), 39: ord("M"), 26: 0xDD}
    user32 = SimpleNamespace(MapVirtualKeyW=lambda code, mode: french.get(code, 0) * (mode == 1))
    symbols = windows_symbols(user32)
    assert [symbols[place] for place in french] == [key.Z, key.Q, key.M, key.user_key(0xDD)]


def test_the_adapter_that_has_the_lan_comes_first_and_the_host_can_pick_another():
    listed = [
        ("Hyper-V Virtual Ethernet Adapter", "172.28.16.1", 20),
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1", 24),
        ("Some Company Secure Access", "10.8.0.6", 32),
        ("docker0", "172.17.0.1", 16),
        ("Intel(R) Wi-Fi 6 AX201 160MHz", "10.20.3.77", 22),
        ("Realtek PCIe GbE Family Controller", "169.254.3.3", 16),
        ("Software Loopback Interface 1", "127.0.0.1", 8),
    ]
    hosts = likeliest_first(Adapter(name, name, [IP(*ip, name)]) for name, *ip in listed)
    assert (hosts[0], len(hosts)) == ("10.20.3.77", 5)
    with Harness() as game:
        game.server.network.follow(sites := tuple(f"http://{host}:20000" for host in hosts))
        host, screen = Page.of_host(game), Page(game)
        assert host.ask("set-controls", site=sites[1]) is None
        assert host.ask("set-controls", site="no link") == "ERR_BAD_LINK"
        assert screen.place["host"] == {"site": sites[1]}
        host.ask("set-controls", site=" Tall-Trees.Example.org/host \n"), game.run(1)
        assert screen.place["host"] == {"site": "https://tall-trees.example.org"}


def test_the_links_and_mdns_follow_the_wifi_and_a_hotspot(monkeypatch):
    """As on Windows, where psutil names an adapter as its addresses do."""
    cable = Adapter("a", "Realtek", [IP("10.9.9.9", 24, "Ethernet")])
    wifi = Adapter("b", "Intel Wi-Fi", [IP("10.20.3.77", 22, "Wi-Fi")])
    hotspot = Adapter("c", "Wi-Fi Direct", [IP("192.168.137.1", 24, "Local Area Connection* 2")])
    adapters, announced = [cable], []
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    monkeypatch.setattr("psutil.net_if_stats", lambda: {"Ethernet": SimpleNamespace(isup=False)})
    monkeypatch.setattr(following, "LOOK_SECONDS", 0.01)
    monkeypatch.setattr(Announcer, "announce", lambda _, hosts: announced.append(hosts) or "")
    sockets = SimpleNamespace(
        port=1, hosts=present_hosts, addresses=lambda hosts: [f"{each}:1" for each in hosts]
    )

    async def main(game, site):
        task = asyncio.create_task(following.follow_networks(sockets, site, game.server.network))
        for number, more in enumerate([wifi, hotspot, cable], 1):
            while len(announced) < number:
                await asyncio.sleep(0.01)
            links.append(game.server.controls.news.site)
            adapters.append(more)
        task.cancel()

    with Harness() as game:
        links = []
        asyncio.run(main(game, site := Site(None, "")))
    assert announced == [["127.0.0.1"], ["10.20.3.77"], ["192.168.137.1", "10.20.3.77"]]
    assert links == ["", "http://10.20.3.77:1", "http://192.168.137.1:1"] and site.url == links[-1]


def test_records_are_moved_out_of_the_stores_hidden_folders_and_none_is_lost(tmp_path):
    usual, lasting = tmp_path / "AppData" / "Local" / "eraser", tmp_path / "Eraser data"
    assert lasting_folder(usual, tmp_path, False) == usual
    hidden = "Packages/PythonSoftwareFoundation.Python.3.{}_qbz5n2kfra8p0/LocalCache/Local/eraser"
    folders = [usual.parent / hidden.format(11), usual, usual.parent / hidden.format(13)]
    for age, folder in enumerate(folders):
        folder.mkdir(parents=True)
        (folder / "records.sqlite3").write_text(str(age))
        os.utime(folder / "records.sqlite3", (1000 - age, 1000 - age))
    for is_from_the_store in True, False:
        assert lasting_folder(usual, tmp_path, is_from_the_store) == lasting
    found = [lasting / each / "records.sqlite3" for each in ("", "older-1", "older-2")]
    assert [each.read_text() for each in found] == ["0", "1", "2"]
    assert not any(map(Path.exists, folders))


def test_the_class_records_stay_in_use_whatever_else_was_played_or_goes_wrong(
    tmp_path, monkeypatch
):
    usual, lasting = tmp_path / "AppData" / "Local" / "eraser", tmp_path / "Eraser data"
    hosted = (
        usual.parent / "Packages/PythonSoftwareFoundation.Python.3.11_x/LocalCache/Local/eraser"
    )
    for age, folder in enumerate([usual / "solo", hosted]):
        folder.mkdir(parents=True)
        (folder / "records.sqlite3").write_text(folder.name)
        os.utime(folder / "records.sqlite3", (1000 - age, 1000 - age))

    def refuse(*_):
        raise PermissionError(13, "Access is denied")

    with monkeypatch.context() as in_use:
        in_use.setattr(Path, "rename", refuse)
        assert lasting_folder(usual, tmp_path, False) == hosted
    assert lasting_folder(usual, tmp_path, False) == lasting
    assert (lasting / "records.sqlite3").read_text() == "eraser"
    usual.mkdir()  # The Store's Python sees the real one only once the hidden one has gone.
    assert lasting_folder(usual, tmp_path, True) == lasting and (lasting / "older-2").is_dir()


def test_a_lock_that_onedrive_spoils_says_why(tmp_path, monkeypatch):
    def refuse(*_, **__):
        raise OSError("Lock file is a reparse point (symlink/junction): server.lock")

    monkeypatch.setattr("filelock.FileLock.acquire", refuse)
    with pytest.raises(DatabaseError, match=r"reparse point.*OneDrive.*--data"):
        Database(tmp_path, "this server")


def test_no_thread_is_left_reading_standard_input(tmp_path):
    (mod := tmp_path / "asks.py").write_text(
        "import os\ndef setup(mod): print('input:', os.path.samefile('/dev/stdin', os.devnull))"
    )
    flags = "--host=127.0.0.1", "--port=0", f"--data={tmp_path}", "--child", f"--mods={mod}"
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-m", "server", *flags], cwd=ROOT, **pipes) as child:
        child.stdout.readline()
        assert b"input: True" in child.communicate(timeout=30)[1] and child.returncode == 0


def test_the_rules_for_it_remove_the_blocks_first_and_name_the_program():
    remove, *allow = rules_for(program := r"C:\Users\王小明\Eraser\python\python.exe", 20001)
    assert remove == f'netsh advfirewall firewall delete rule name=all dir=in program="{program}"'
    assert [each.split()[-2:] for each in allow] == [
        ["protocol=TCP", "localport=20001"],
        ["protocol=UDP", "localport=20001,5353"],
    ]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (r'data = "D:\temp\records"', "forward slashes, or single quotes"),
        (r'data = "C:\Users\me"', r'data = "C:\\Users\\me" .*forward slashes'),
        ("port =\u00a020001", "port =<NO-BREAK SPACE>20001"),
        ('port = "20001"', "port: .*without quotes"),
    ],
)
def test_a_slip_in_a_settings_file_is_shown_with_its_remedy(tmp_path, line, message):
    (path := tmp_path / "host.toml").write_text(f"bots = 1\n{line}\n", "utf-8")
    with pytest.raises(SettingsError, match=message):
        settings.configure(settings.read_file(path))
