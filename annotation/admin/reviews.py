from django.contrib import admin

from annotation.admin.base import RecordAdmin, shortened
from annotation.models import Comment, Review, Thread

UNIT = ["unit__translation__lecture", "unit__translation__language_pair"]


@admin.register(Review)
class ReviewAdmin(RecordAdmin):
    list_display = [shortened("text"), "unit", "reviewer", "verdict", shortened("reason"), "created_at"]
    list_select_related = ["reviewer", *UNIT]
    list_filter = ["verdict", "reviewer", "unit__translation__lecture__course"]
    search_fields = ["text", "submitted", "reason"]


@admin.register(Thread)
class ThreadAdmin(RecordAdmin):
    list_display = ["unit", "resolved_by"]
    list_select_related = ["resolved_by", *UNIT]
    list_filter = [("resolved_by", admin.EmptyFieldListFilter), "translation__lecture__course"]
    search_fields = ["comments__text"]


@admin.register(Comment)
class CommentAdmin(RecordAdmin):
    list_display = [shortened("text"), "thread", "author", "created_at"]
    list_select_related = ["thread", "author"]
    list_filter = ["author", "thread__translation__lecture__course"]
    search_fields = ["text"]
