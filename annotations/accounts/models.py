from typing import ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils import timezone


class ResearcherManager(BaseUserManager["Researcher"]):
    def get_by_natural_key(self, username: str | None) -> "Researcher":
        return self.get(email=Researcher.normalize_username(username or ""))


class Researcher(AbstractBaseUser):
    email = models.EmailField(unique=True)
    is_active = models.BooleanField(default=True)

    objects: ClassVar[ResearcherManager] = ResearcherManager()
    USERNAME_FIELD = "email"

    @classmethod
    def normalize_username(cls, username: str) -> str:
        return super().normalize_username(username).strip().lower()


class Secret(models.Model):
    """Stores only a token's digest, so that a copy of the database grants no access."""

    digest = models.CharField(max_length=64, unique=True)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True


class SignInLink(Secret):
    researcher = models.ForeignKey(Researcher, models.CASCADE, related_name="sign_in_links")

    def __str__(self) -> str:
        return f"Sign-in link of {self.researcher}"


class ApiToken(Secret):
    researcher = models.ForeignKey(Researcher, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=100)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name
