"""Apart from `annotation.admin`, whose imports need this site to exist already."""

from django.contrib import admin
from django.http import HttpRequest


class SuperuserAdminSite(admin.AdminSite):
    """The admin shows every course's text, so model permissions alone do not open it."""

    site_header = site_title = "Translingua admin"
    index_title = "Records"

    def has_permission(self, request: HttpRequest) -> bool:
        return request.user.is_active and request.user.is_superuser
