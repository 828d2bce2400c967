from importlib import import_module

from django.urls import include, path
from django.views.generic import RedirectView
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from annotations.web.views import check_health

# Questionnaires come first: URLs are tried in order, and every answer goes to one of theirs.
PACKAGES = ["questionnaires", "accounts", "datasets", "runs", "studies", "reports"]
PACKAGES += ["gold", "bundles", "external_judgements", "power"]

api = [
    path("", RedirectView.as_view(pattern_name="api_docs"), name="api"),
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path(
        "docs/", SpectacularSwaggerSplitView.as_view(template_name="web/api.html"), name="api_docs"
    ),
    *(url for name in PACKAGES for url in import_module(f"annotations.{name}.api").router.urls),
]

urlpatterns = [
    path("healthz", check_health, name="health"),
    *(path("", include(f"annotations.{name}.urls")) for name in PACKAGES),
    path("api/", include(api)),
]
