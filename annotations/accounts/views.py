import time

from django import forms
from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import PasswordChangeForm, SetPasswordForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from annotations.accounts import researchers
from annotations.accounts.researchers import get_researcher
from annotations.web.idempotency import mark_succeeded

# A sign-in link replaces a lost password, so for this long the current one is not asked for.
PASSWORD_RESET_SECONDS = 15 * 60
RESET_DEADLINE_KEY = "password_reset_deadline"


class TokenForm(forms.Form):
    name = forms.CharField(label="What the token is for", max_length=100)


@login_not_required
@never_cache
def follow_link(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST consumes `token`, so that a mail client's link preview does not."""
    if request.method == "POST" and (researcher := researchers.redeem_sign_in_link(token)):
        login(request, researcher, "django.contrib.auth.backends.ModelBackend")
        request.session[RESET_DEADLINE_KEY] = time.time() + PASSWORD_RESET_SECONDS
        return redirect("datasets:list")
    link = researchers.find_sign_in_link(token).first()
    return render(request, "accounts/link.html", {"link": link}, status=200 if link else 404)


@never_cache
def show_account(request: HttpRequest) -> HttpResponse:
    researcher, action = get_researcher(request), request.POST.get("action")
    form_class = PasswordChangeForm if _requires_current_password(request) else SetPasswordForm
    password_form = form_class(researcher, request.POST if action == "password" else None)
    token_form = TokenForm(request.POST if action == "token" else None)
    if password_form.is_valid():
        update_session_auth_hash(request, password_form.save())
        request.session.pop(RESET_DEADLINE_KEY, None)
        messages.success(request, "Your password is set.")
        return redirect("accounts:account")
    context: dict[str, object] = {"password_form": password_form, "token_form": token_form}
    if token_form.is_valid():
        token = researchers.issue_api_token(researcher, token_form.cleaned_data["name"])
        context |= {"new_token": token, "token_form": TokenForm()}
        # A redirect would need the token to be stored until the next request.
        mark_succeeded(request, request.path)
    return render(request, "accounts/account.html", context)


def _requires_current_password(request: HttpRequest) -> bool:
    deadline = request.session.get(RESET_DEADLINE_KEY, 0)
    return get_researcher(request).has_usable_password() and time.time() > deadline


@require_POST
def revoke_token(request: HttpRequest, pk: int) -> HttpResponse:
    get_object_or_404(get_researcher(request).tokens, pk=pk).delete()
    messages.success(request, "The token is revoked.")
    return redirect("accounts:account")
