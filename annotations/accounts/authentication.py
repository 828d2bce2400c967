from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed

from annotations.accounts.models import ApiToken, Researcher
from annotations.accounts.researchers import find_api_token


class HashedTokenAuthentication(TokenAuthentication):
    def authenticate_credentials(self, key: str) -> tuple[Researcher, ApiToken]:
        if token := find_api_token(key):
            return token.researcher, token
        raise AuthenticationFailed("The token is unknown or has been revoked.")
