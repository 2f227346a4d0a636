from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme

from annotation.services import accounts
from annotation.views.forms import FirstAdminForm


@login_not_required
def setup(request: HttpRequest, token: str) -> HttpResponse:
    if not accounts.setup_is_open(token):
        return render(request, "accounts/setup_closed.html", status=404)
    form = FirstAdminForm(request.POST or None)
    if not form.is_valid():
        return render(request, "accounts/setup.html", {"form": form})
    username, password = form.cleaned_data["username"], form.cleaned_data["password1"]
    admin = accounts.create_first_admin(token=token, username=username, password=password)
    login(request, admin, backend="annotation.sign_in.Backend")
    then = request.GET.get("next", "")
    return redirect(then if then.startswith("/") and url_has_allowed_host_and_scheme(then, None) else "/")
