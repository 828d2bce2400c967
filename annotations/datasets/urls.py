from django.urls import path
from django.views.generic import RedirectView

from annotations.datasets import views

app_name = "datasets"
urlpatterns = [
    path("", RedirectView.as_view(pattern_name="datasets:list"), name="home"),
    path("datasets/", views.list_datasets, name="list"),
    path("datasets/new/", views.create_dataset, name="create"),
    path("datasets/drafts/<int:pk>/", views.DatasetPreviewView.as_view(), name="preview"),
    path("datasets/<int:pk>/", views.show_dataset, name="detail"),
    path("datasets/<int:pk>/download/", views.download_file, name="download"),
    path("datasets/<int:pk>/settings/", views.edit_settings, name="settings"),
    path("datasets/<int:pk>/collaborators/", views.share_dataset, name="share"),
    path(
        "datasets/<int:pk>/collaborators/<int:collaborator_pk>/remove/",
        views.unshare_dataset,
        name="unshare",
    ),
    path("datasets/<int:pk>/delete/", views.delete_dataset, name="delete"),
]
