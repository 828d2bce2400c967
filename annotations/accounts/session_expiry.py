"""Requests that arrive after a session has ended. A submitted form is carried through sign-in."""

from datetime import timedelta
from typing import Any

from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.contrib.auth.views import LoginView, redirect_to_login
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django_htmx.http import HttpResponseClientRefresh

from annotations.web.idempotency import CSRF_FIELD

SIGN_IN_TEMPLATE = "accounts/sign_in.html"
PENDING_FIELD = "pending_form"
PENDING_LIFETIME = timedelta(days=1)


class SignInRequiredMiddleware(LoginRequiredMiddleware):
    def handle_no_permission(self, request: HttpRequest, view_func: Any) -> Any:
        if request.headers.get("HX-Request"):
            # htmx would follow a redirect and swap in a fragment that the sign-in page lacks.
            return HttpResponseClientRefresh()
        if request.method != "POST":
            return super().handle_no_permission(request, view_func)
        route = request.resolver_match and request.resolver_match.view_name
        if route == "accounts:sign_out":
            return redirect_to_login("/")
        if route == "accounts:account":  # Passwords are never written into a page.
            return redirect_to_login(request.path)
        context = {"form": AuthenticationForm(request), PENDING_FIELD: _serialize_form(request)}
        response = render(request, SIGN_IN_TEMPLATE, context, status=403)
        add_never_cache_headers(response)
        return response


class SignInView(LoginView):
    """After sign-in, offers to resubmit the form in `PENDING_FIELD`, if there is one."""

    template_name = SIGN_IN_TEMPLATE

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        pending = {PENDING_FIELD: self.request.POST.get(PENDING_FIELD)}
        return super().get_context_data(**kwargs) | pending

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        response = super().form_valid(form)
        signed = self.request.POST.get(PENDING_FIELD, "")
        try:
            pending = signing.loads(signed, salt=PENDING_FIELD, max_age=PENDING_LIFETIME)
        except signing.BadSignature:
            return response
        return render(self.request, "accounts/resubmit.html", pending)


def _serialize_form(request: HttpRequest) -> str:
    """The URL and fields, signed. They stay in the page: the server stores nothing for them."""
    fields = [
        [name, value]
        for name, values in request.POST.lists()
        for value in values
        if name != CSRF_FIELD
    ]
    pending = {"url": request.get_full_path(), "fields": fields, "had_files": bool(request.FILES)}
    return signing.dumps(pending, salt=PENDING_FIELD, compress=True)
