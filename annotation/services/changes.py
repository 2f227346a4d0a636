"""The counter that orders a translation's changes, so that a page can ask for what it missed."""

from django.db.models import F

from annotation.models import Translation


def next_number(translation_id: int) -> int:
    """Call inside the change's transaction. The row's lock makes changes commit in this order."""
    translation = Translation.objects.filter(pk=translation_id)
    translation.update(counter=F("counter") + 1)
    return translation.values_list("counter", flat=True).get()


def rearranged(translation_id: int) -> None:
    """Makes open pages fetch the rows again, since units have come, gone, moved or been retimed."""
    Translation.objects.filter(pk=translation_id).update(layout=F("layout") + 1, counter=F("counter") + 1)
