from django.contrib.auth.views import LogoutView
from django.urls import path

from annotations.accounts import views
from annotations.accounts.session_expiry import SignInView

app_name = "accounts"
urlpatterns = [
    path("sign-in/", SignInView.as_view(), name="sign_in"),
    path("sign-in/<str:token>/", views.follow_link, name="link"),
    path("sign-out/", LogoutView.as_view(), name="sign_out"),
    path("account/", views.show_account, name="account"),
    path("account/tokens/<int:pk>/revoke/", views.revoke_token, name="revoke_token"),
]
