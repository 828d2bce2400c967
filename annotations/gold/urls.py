from django.urls import path

from annotations.gold import views

app_name = "gold"
urlpatterns = [
    path("studies/<int:pk>/gold/", views.gold, name="detail"),
    path("studies/<int:pk>/gold/disagreements/", views.disagreements, name="disagreements"),
    path("studies/<int:pk>/gold/settle/", views.settle, name="settle"),
    path("studies/<int:pk>/gold.jsonl", views.download, {"layout": "jsonl"}, "jsonl"),
    path("studies/<int:pk>/gold.tsv", views.download, {"layout": "tsv"}, "tsv"),
    path("studies/<int:pk>/gold/complex.tsv", views.download, {"layout": "complex"}, "complex"),
    path("studies/<int:pk>/gold/mlsp.tsv", views.download, {"layout": "mlsp"}, "mlsp"),
    path("studies/<int:pk>/gold/dataset/", views.create_dataset, name="dataset"),
]
