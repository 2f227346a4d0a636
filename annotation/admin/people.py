from django.contrib import admin
from django.contrib.auth import admin as auth

from annotation.admin.base import ModelAdmin, RecordAdmin, TabularInline
from annotation.models import ApiToken, Membership, User


class MembershipInline(TabularInline):
    model = Membership
    extra = 1
    autocomplete_fields = ["user", "course"]


@admin.register(User)
class UserAdmin(auth.UserAdmin):  # type: ignore[type-arg]
    list_display = ["username", "first_name", "last_name", "is_superuser", "is_active", "last_login"]
    list_filter = ["is_superuser", "is_active", "memberships__course"]
    readonly_fields = ["last_login", "date_joined"]
    fieldsets = [
        (None, {"fields": ["username", "password", "first_name", "last_name", "email"]}),
        ("Access", {"fields": ["is_active", "is_superuser", "last_login", "date_joined"]}),
    ]
    inlines = [MembershipInline]


@admin.register(Membership)
class MembershipAdmin(ModelAdmin):
    list_display = ["user", "course", "language", "role"]
    list_filter = ["role", "course", "language"]
    search_fields = ["user__username", "course__name"]
    autocomplete_fields = ["user", "course"]


@admin.register(ApiToken)
class ApiTokenAdmin(RecordAdmin):
    list_display = ["prefix", "user", "created_at"]
    list_filter = ["created_at"]
    search_fields = ["prefix", "user__username"]
    exclude = ["digest"]
    deletable = True
