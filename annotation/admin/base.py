from operator import attrgetter
from typing import TYPE_CHECKING, Any

from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest
from django.utils.text import Truncator

from annotation.models import User

if TYPE_CHECKING:
    ModelAdmin = admin.ModelAdmin[Any]
    TabularInline = admin.TabularInline[Any, Any]
else:
    ModelAdmin, TabularInline = admin.ModelAdmin, admin.TabularInline


class RecordAdmin(ModelAdmin):
    """Made by the product, not by hand. Only the fields in `editable` can change."""

    editable: tuple[str, ...] = ()
    deletable = False
    show_full_result_count = False

    def get_readonly_fields(self, request: HttpRequest, obj: Model | None = None) -> list[str]:
        fields = [*self.model._meta.fields, *self.model._meta.many_to_many]
        fixed = {"id", *self.editable, *(self.exclude or ())}
        return [*(field.name for field in fields if field.name not in fixed), *self.readonly_fields]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return bool(self.editable)

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return self.deletable

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> tuple[Any, Any, set[str], Any]:
        """What cannot be deleted by itself goes with its owner. The page gives counts, not every row."""
        _, counts, _, protected = super().get_deleted_objects(objs, request)
        return [str(each) for each in objs], counts, set(), protected


def actor(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


def shortened(path: str, label: str | None = None) -> Any:
    """A list column for a long text."""

    @admin.display(description=label or path)
    def column(record: Model) -> str:
        return Truncator(attrgetter(path)(record)).chars(90)

    return column
