from django.contrib.admin import apps as admin_apps


class SuperuserAdminConfig(admin_apps.AdminConfig):
    default = False
    default_site = "annotation.admin_site.SuperuserAdminSite"
