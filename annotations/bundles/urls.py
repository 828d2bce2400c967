from django.urls import path

from annotations.bundles import views

app_name = "bundles"
urlpatterns = [
    path("studies/import/", views.import_study, name="import"),
    path("studies/<int:pk>/report/bundle/", views.download_bundle, name="export"),
    path("studies/<int:pk>/report/bundle/progress/", views.follow_bundle, name="progress"),
    path("studies/<int:pk>/judgements.csv", views.download_judgements, name="judgements"),
]
