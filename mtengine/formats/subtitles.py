"""The formats that give every cue its times, and that can be written too."""

from mtengine.formats.base import SubtitleFormat
from mtengine.formats.sbv import Sbv
from mtengine.formats.srt import Srt
from mtengine.formats.vtt import WebVtt

SUBTITLE_FORMATS: dict[str, SubtitleFormat] = {plugin.id: plugin for plugin in (Srt(), WebVtt(), Sbv())}
SUBTITLE_EXTENSIONS = tuple(plugin.extension for plugin in SUBTITLE_FORMATS.values())
TELLING_LINES = 1000


def subtitle_format(lines: list[str]) -> SubtitleFormat | None:
    # The first telling line decides, as a later one may be a cue that quotes another format.
    for line in filter(None, lines[:TELLING_LINES]):
        for plugin in SUBTITLE_FORMATS.values():
            if plugin.recognises(line):
                return plugin
    return None
