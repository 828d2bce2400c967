from django.urls import path

from annotations.external_judgements import views

app_name = "external_judgements"
urlpatterns = [
    path("uploads/", views.list_uploads, name="list"),
    path("uploads/drafts/<int:pk>/", views.JudgementsPreviewView.as_view(), name="preview"),
    path("uploads/<int:pk>/", views.show_upload, name="detail"),
    path("uploads/<int:pk>/delete/", views.remove_upload, name="delete"),
    path("uploads/<int:pk>/files/<str:name>", views.download_file, name="file"),
]
