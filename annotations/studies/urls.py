from django.urls import path

from annotations.studies import views
from annotations.studies.models import Study

app_name = "studies"
urlpatterns = [
    path("studies/", views.list_studies, name="list"),
    path("datasets/<int:pk>/studies/new/", views.create, name="create"),
    path("datasets/<int:pk>/studies/upload/", views.upload, name="upload"),
    path("studies/<int:pk>/", views.detail, name="detail"),
    path("studies/<int:pk>/edit/", views.edit, name="edit"),
    path("studies/<int:pk>/items/", views.items, name="items"),
    path("studies/<int:pk>/launch/", views.launch, name="launch"),
    path("studies/<int:pk>/pause/", views.set_status, {"status": Study.Status.PAUSED}, "pause"),
    path("studies/<int:pk>/resume/", views.set_status, {"status": Study.Status.OPEN}, "resume"),
    path("studies/<int:pk>/close/", views.set_status, {"status": Study.Status.CLOSED}, "close"),
    path("studies/<int:pk>/top-up/", views.top_up, name="top_up"),
    path("studies/<int:pk>/clone/", views.clone, name="clone"),
    path("studies/<int:pk>/delete/", views.delete, name="delete"),
    path("studies/<int:pk>/study.yaml", views.download_file, name="file"),
]
