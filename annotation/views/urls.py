from django.contrib.auth import views as auth
from django.urls import path

from annotation.views import (
    accounts,
    courses,
    downloads,
    editor,
    glossary,
    lectures,
    media,
    memory,
    models,
    uploads,
)

urlpatterns = [
    path("", courses.index, name="courses"),
    path("setup/<token>/", accounts.setup, name="setup"),
    path("login/", auth.LoginView.as_view(template_name="accounts/login.html"), name="login"),
    path("logout/", auth.LogoutView.as_view(), name="logout"),
    path(
        "password/",
        auth.PasswordChangeView.as_view(template_name="accounts/password.html", success_url="/"),
        name="password",
    ),
    path("courses/new/", courses.create, name="course-create"),
    path("courses/<int:pk>/", courses.detail, name="course"),
    path("courses/<int:pk>/upload/", uploads.upload, name="course-upload"),
    path("courses/<int:pk>/upload/<slug:token>/", uploads.preview, name="upload-preview"),
    path("courses/<int:pk>/download/<slug:language>/", downloads.course, name="course-download"),
    path("courses/<int:pk>/languages/", courses.change_languages, name="course-languages"),
    path("courses/<int:pk>/prefill/", courses.prefill, name="course-prefill"),
    path("lectures/<int:pk>/", lectures.detail, name="lecture"),
    path("transcripts/<int:pk>/file/", lectures.original, name="original"),
    path("translations/<int:pk>/", editor.editor, name="editor"),
    path("translations/<int:pk>/rows/", editor.all_rows, name="rows"),
    path("translations/<int:pk>/export/", downloads.lecture, name="export"),
    path("units/<int:pk>/history/", editor.history, name="history"),
    path("models/", models.index, name="models-index"),
    path("models/<int:pk>/", models.detail, name="models"),
    path("models/<int:pk>/retrain/", models.retrain, name="retrain"),
    path("jobs/<int:pk>/cancel/", models.cancel, name="job-cancel"),
    path("versions/<int:pk>/promote/", models.promote, name="version-promote"),
    path("versions/<int:pk>/rollback/", models.roll_back, name="version-rollback"),
    *glossary.urlpatterns,
    *media.urlpatterns,
    *memory.urlpatterns,
]
