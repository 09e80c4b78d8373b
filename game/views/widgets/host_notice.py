"""What the host has to say, over whatever screen a player is looking at."""

from game.client.translations import Translations
from game.common.labels import printable
from game.views.drawing import theme
from game.views.drawing.painter import Box, Layer, wrapped
from netcode.protocol.notices import HostNews

SIZE, LINE, WIDTH = 20, 27, 560


def paint_host_news(layer: Layer, news: HostNews, say: Translations) -> None:
    pause = say("news.resuming" if news.resuming else "news.paused") * news.paused
    texts = filter(None, [pause, printable(news.announcement[:200])])
    if lines := [line for text in texts for line in wrapped(text, (WIDTH - 32) / SIZE)]:
        box = Box(400 - WIDTH / 2, 8, WIDTH, LINE * len(lines) + 20)
        layer.panel(box, theme.GOLD)
        for number, line in enumerate(lines):
            layer.text(line, 400, box.top + 10 + LINE * (number + 0.5), SIZE, theme.VOID, "center")
