import sys
import threading
import webbrowser

from annotation.models import Translation
from annotation.services import demo
from translingua.management.commands import serve


class Command(serve.Command):
    help = "Run the site with a small English to French course to try."

    def first_page(self) -> str:
        course = demo.create_course()
        with self.engine() as engine:
            self.finish_drafts(Translation.objects.filter(lecture__course=course), engine)
        demo.add_corrections(course)
        return course.get_absolute_url()

    def announce(self, url: str) -> None:
        if sys.stdout.isatty() and _has_graphical_browser():
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()


def _has_graphical_browser() -> bool:
    """A text browser would take over the terminal that shows the link."""
    try:
        return type(webbrowser.get()) not in (webbrowser.GenericBrowser, webbrowser.Elinks)
    except webbrowser.Error:
        return False
