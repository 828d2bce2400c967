from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import messages
from django.forms import BaseForm
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest
from django.views.decorators.http import require_http_methods

from simplifier.errors import InputError

require_get_or_post = require_http_methods(["GET", "HEAD", "POST"])


class Renderer(TemplatesSetting):
    form_template_name = "web/form.html"
    field_template_name = "web/field.html"


def get_post_data(request: HttpRequest) -> Any:
    """Return the data to bind a form to: None unless `request` is a POST."""
    return request.POST if request.method == "POST" else None


@contextmanager
def show_errors(target: BaseForm | HttpRequest, field: str | None = None) -> Iterator[None]:
    """Catch an `InputError`. Add it to `field` of `target`, or to its messages if a request."""
    try:
        yield
    except InputError as error:
        if isinstance(target, BaseForm):
            target.add_error(field, str(error))
        else:
            messages.error(target, str(error))
