"""Small lectures and corpora. The French is model-written."""

import io
import zipfile
from pathlib import Path

DEMO = Path(__file__).parents[1] / "annotation" / "demo"
DEMO_PAIRS = DEMO / "corrections.en-fr.tsv"

LECTURE = b"""1
00:00:01,000 --> 00:00:03,000
Good morning, and welcome

2
00:00:03,000 --> 00:00:05,000
to this course.

3
00:00:06,000 --> 00:00:09,000
We call model.fit() when a < b.

4
00:00:10,000 --> 00:00:12,000
The house is small.
"""
SENTENCES = [
    "Good morning, and welcome to this course.",
    "We call model.fit() when a < b.",
    "The house is small.",
]


def srt(sentences):
    """One sentence a cue, four seconds each."""

    def clock(seconds):
        return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02},000"

    cues = [f"{n + 1}\n{clock(4 * n)} --> {clock(4 * n + 4)}\n{text}\n" for n, text in enumerate(sentences)]
    return "\n".join(cues).encode()


def numbered(count):
    return [f"Exercise {n} asks the students to read page {n + 7} of the book." for n in range(count)]


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


NPTEL = b"""                 Physics for Everyone
                      Lecture - 01

Good morning, and welcome to this
course. We call model.fit() when a < b.

(Refer Slide Time: 00:30)

The house is small.
"""
FRENCH = b"""0:00:01.200,0:00:05.100
Bonjour, et bienvenue dans ce cours.

0:00:06.100,0:00:08.000
Nous appelons model.fit()

0:00:08.000,0:00:12.000
quand a < b. La maison est petite.
"""
