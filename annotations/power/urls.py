from django.urls import path

from annotations.power import views

app_name = "power"
urlpatterns = [path("studies/<int:pk>/power/", views.power, name="forecast")]
