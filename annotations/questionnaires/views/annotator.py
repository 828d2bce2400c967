"""The two endpoints of an annotator's browser: their link, and the answer endpoint."""

import json

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST

from annotations.questionnaires import answer_cycle, seats, steps
from annotations.questionnaires.erasure import erase_annotators
from annotations.questionnaires.link_resolution import BROWSER_COOKIE, ResolvedLink, resolve_link
from annotations.questionnaires.models import Annotator
from annotations.questionnaires.task_payloads import select_embedded_tasks
from annotations.questionnaires.views.pages import PageRenderer
from annotations.studies.models import Study
from annotations.web.links import make_token
from simplifier.errors import InputError, validate

Status = Annotator.Status
MAX_REQUEST_BYTES = 256 * 1024
COOKIE_MAX_AGE = 365 * 24 * 3600


@login_not_required
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def enter(request: HttpRequest, token: str) -> HttpResponse:
    """Serve every step at one URL, so that the link always resumes the annotator's session."""
    link = resolve_link(request, token)
    annotator = link.annotator
    has_data = annotator is not None and not annotator.erased
    pages = PageRenderer(request, link.group.study, can_withdraw=has_data)
    if request.method != "POST":
        return _render_step(pages, annotator) if annotator else _render_landing(pages, link)
    response = _handle_step(pages, annotator) if annotator else _handle_consent(pages, link)
    return response or redirect(request.get_full_path())


def _render_landing(pages: PageRenderer, link: ResolvedLink) -> HttpResponse:
    study = pages.study
    if study.status != Study.Status.OPEN:
        return pages.render_message("closed" if study.status == Study.Status.CLOSED else "paused")
    if not link.identity and study.config.recruitment == "prolific":
        return pages.render_message("no_participant", status=400)
    if not seats.can_admit(link.group, link.seat):
        return pages.render_message("full")
    response = pages.render_consent()
    if not link.identity:
        # Set before consent, so that two tabs consent as the same browser.
        response.set_cookie(
            BROWSER_COOKIE,
            make_token(),
            max_age=COOKIE_MAX_AGE,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
    return response


def _handle_consent(pages: PageRenderer, link: ResolvedLink) -> HttpResponse | None:
    action = pages.request.POST.get("action")
    if action == "decline":
        return pages.render_message("no_consent")
    if action == "consent" and link.identity:
        seats.claim_seat(link.group, link.identity, link.seat, link.prolific)
    return None


def _render_step(pages: PageRenderer, annotator: Annotator) -> HttpResponse:
    if annotator.status == Status.ANSWERING:
        # Also while paused or closed: this page is what sends the answers left in the browser.
        return _render_tasks(pages, annotator)
    if annotator.status not in (Status.BACKGROUND, Status.INSTRUCTIONS):
        status_code = 410 if annotator.status == Status.WITHDRAWN else 200
        return pages.render_message(annotator.status, status_code)
    if pages.study.status != Study.Status.OPEN:
        return pages.render_message(pages.study.status)
    if annotator.status == Status.BACKGROUND:
        return pages.render_background()
    return pages.render_instructions(len(annotator.failed_tries))


def _render_tasks(pages: PageRenderer, annotator: Annotator) -> HttpResponse:
    session = answer_cycle.get_session(annotator.secret)
    position = steps.find_next_position(annotator)
    position = session.task_count if position is None else position
    positions = range(max(position - 1, 0), position + answer_cycle.MAX_TASKS_PER_RESPONSE)
    state = pages.study.status
    tasks = answer_cycle.load_tasks(session, positions) if state == Study.Status.OPEN else []
    return pages.render_tasks(
        url=reverse("questionnaires:answer"),
        secret=annotator.secret,
        state=state,
        total=session.task_count,
        position=position,
        tasks=select_embedded_tasks(tasks, position),
    )


def _handle_step(pages: PageRenderer, annotator: Annotator) -> HttpResponse | None:
    """Process the posted form. Return a page only if the form has errors."""
    form = pages.request.POST
    answers = {key[2:]: str(value) for key, value in form.items() if key.startswith("q-")}
    match form.get("action"), annotator.status:
        case "background", Status.BACKGROUND:
            if missing := steps.list_unanswered(pages.wording.background, answers):
                return pages.render_background(missing)
            steps.store_background(annotator, answers)
        case "start", Status.INSTRUCTIONS:
            questions = steps.list_comprehension_questions(pages.wording)
            if missing := steps.list_unanswered(questions, answers):
                return pages.render_instructions(len(annotator.failed_tries), missing)
            steps.start_tasks(annotator, answers, is_first_try=form.get("failures") == "0")
        case "finish", Status.ANSWERING:
            steps.finish_session(annotator)
        case "withdraw", _:
            erase_annotators([annotator])
    return None


# The secret comes in a header, never from a cookie, so another site cannot forge this request.
@csrf_exempt
@login_not_required
@require_POST
def answer(request: HttpRequest) -> HttpResponse:
    """Store an answer and return tasks. The page dequeues it on any response with a `state`."""
    secret = request.META.get("HTTP_AUTHORIZATION", "").removeprefix("Bearer ")
    try:
        body = json.loads(request.read(MAX_REQUEST_BYTES))
    except (ValueError, RecursionError):
        # The body may be truncated. Without a `state`, the page resends it.
        return JsonResponse({"detail": "The request is not JSON."}, status=400)
    try:
        session = answer_cycle.get_session(secret)
        cycle_request = validate(answer_cycle.CycleRequest, body)
        return JsonResponse(answer_cycle.submit_and_fetch_tasks(session, cycle_request))
    except answer_cycle.SessionRevoked:
        return JsonResponse({"state": "revoked"}, status=403)
    except InputError as error:
        return JsonResponse({"state": "refused", "detail": str(error)}, status=400)
