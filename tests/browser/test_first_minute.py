"""What a phone says to someone who is joining for the first time, and gets things wrong."""

from support.native import NativePlayer, host_of


def test_each_slip_gets_words_of_its_own(start_server, new_phone):
    server, phone = start_server(), new_phone((320, 500))
    with host_of(server) as host, NativePlayer(server, "Owner") as owner:
        owner.say("set-style", style=[4, 0]), owner.say("create-room", mode="paint")
        owner.say("set-room", public=True), owner.say("add-bot"), owner.say("add-bot")
        code = owner.hear(
            "place", lambda place: len((place["room"] or {"members": []})["members"]) == 3
        )["room"]["code"]
        host.say("set-controls", joinPassword="Blue fox"), host.hear("overview")

        phone.goto(f"{server.url}/{code.lower()}")
        phone.expect(f"{code} · Paint · 1/3")
        phone.press("Join"), phone.expect("Type your name first")
        phone.fill("#name", "Ann"), phone.press("Join"), phone.expect("needs its join password")
        phone.fill("#password", "Red fox"), phone.press("Join"), phone.expect("not the password")
        phone.fill("#password", "Blue fox"), phone.press("Join"), phone.expect("Owner")

        phone.page.locator("details.style summary").tap()
        assert phone.state(
            "[...document.querySelectorAll('.swatches :disabled')].map((b) => b.ariaLabel)"
        ) == ["Colour 5"]
        buttons = "[...document.querySelectorAll('#page button')]"
        sizes = f"{buttons}.map((each) => Math.min(each.offsetWidth, each.offsetHeight))"
        assert min(phone.state(sizes)) >= 44
        phone.picture("first-minute")
        for code in "zh-TW", "en":
            phone.state(f"import('/web/ui/text.js').then((text) => text.useLanguage('{code}'))")
    server.process.terminate()
    phone.expect("The host stopped the server")
    assert phone.page.locator(".language option").count() == 2, "no other can be fetched now"
    phone.choose("Language", "zh-TW")
    phone.wait("!/[a-z]{4} /.test(document.getElementById('page').innerText)")
