"""Finds the translations of sounds, such as `[Musique]`."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace

from mtengine.alignment.by_time.track import distance, interval
from mtengine.cues import Cue, Segment

SOUND = re.compile(r"(?:^|(?<=[.!?。] ))(?:[(\[（【][^()\[\]（）【】]+[)\]）】]|♪.*♪|♪)(?: |$)", re.MULTILINE)
SLACK_MS = 500


def take_sounds(cues: Sequence[Cue], sounds: list[Segment], offset: int) -> tuple[list[str], list[Cue]]:
    """Each sound's translation, which is a bracket or a note shown at its time, and the cues without them."""
    texts, rest = [""] * len(sounds), list(cues)
    starts = [interval(cue)[0] - offset for cue in cues]
    for index, sound in enumerate(sounds):
        middle = sum(interval(sound)) / 2
        after = bisect_right(starts, middle)
        for at in range(max(0, after - 1), min(after + 1, len(cues))):
            found = SOUND.search(rest[at].text)
            if found and distance(interval(cues[at]), (middle + offset,) * 2) <= SLACK_MS:
                texts[index] = found[0].strip()
                rest[at] = replace(rest[at], text=SOUND.sub("", rest[at].text, count=1))
                break
    return texts, rest
