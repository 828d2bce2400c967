from django.urls import path

from annotations.reports import views

app_name = "reports"
urlpatterns = [
    path("studies/<int:pk>/report/", views.show_report, name="report"),
    path("studies/<int:pk>/report/bands/", views.edit_edges, name="edges"),
    path("studies/<int:pk>/report/files/<str:name>", views.download_file, name="file"),
    path("studies/<int:pk>/report/items/", views.list_items, name="items"),
    path("studies/<int:pk>/report/review/", views.review_output, name="review"),
]
