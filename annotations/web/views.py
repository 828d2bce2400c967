from django.contrib.auth.decorators import login_not_required
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe


@login_not_required
@require_safe
def check_health(request: HttpRequest) -> HttpResponse:
    """Return 200 while the database is reachable. Storing answers does not need the broker."""
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except Error:
        return HttpResponse("The database is down.\n", status=503, content_type="text/plain")
    return HttpResponse("ok\n", content_type="text/plain")


def render_error(request: HttpRequest, message: str, status: int) -> HttpResponse:
    """Return `message` with `status`: as JSON if `request` is for the API, else as a page."""
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": message}, status=status)
    return render(request, "web/problem.html", {"message": message}, status=status)


def handle_csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = "The form has expired, or cookies are blocked. Go back, reload and send it again."
    return render_error(request, message, 403)
