"""Sharing and deleting a dataset, which only its owner may do."""

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import PROTECT, Model

from annotations.accounts.models import Researcher
from annotations.accounts.researchers import find_researcher
from annotations.core.bulk_writes import list_relations, select_children
from annotations.datasets.models import Dataset
from annotations.datasets.staging import run_purge_job
from annotations.jobs.dispatch import run_or_enqueue
from simplifier.errors import InputError


def require_owner(dataset: Dataset, researcher: Researcher) -> None:
    """Raise `PermissionDenied` unless `researcher` owns `dataset`."""
    if dataset.owner_id != researcher.pk:
        raise PermissionDenied(f"Only the dataset's owner, {dataset.owner}, can do that.")


def add_collaborator(dataset: Dataset, actor: Researcher, email: str) -> Researcher:
    """Share `dataset`, which `actor` must own, with the researcher who has `email`."""
    require_owner(dataset, actor)
    collaborator = find_researcher(email)
    if collaborator == actor:
        raise InputError("You own this dataset already. Give a colleague's address.")
    dataset.collaborators.add(collaborator)
    return collaborator


def remove_collaborator(dataset: Dataset, actor: Researcher, collaborator: Researcher) -> None:
    """Remove `collaborator` from `dataset`. `actor` must be its owner or that collaborator."""
    if collaborator != actor:
        require_owner(dataset, actor)
    dataset.collaborators.remove(collaborator)


def delete_dataset(dataset: Dataset, actor: Researcher) -> None:
    """Hide `dataset`, which `actor` must own, then delete its rows: in a job if it is large."""
    require_owner(dataset, actor)
    with transaction.atomic():
        dataset.lock()
        require_unprotected(dataset)
        Dataset.objects.filter(pk=dataset.pk).update(hidden=True)
        run_or_enqueue(run_purge_job, dataset.is_large, dataset_id=dataset.pk)


def require_unprotected(instance: Model) -> None:
    """Raise `InputError` if a study refers to `instance`, so that no judgement is deleted."""
    if any(
        select_children(relation, type(instance)._base_manager.filter(pk=instance.pk)).exists()
        for relation in list_relations(type(instance))
        if relation.on_delete is PROTECT
    ):
        raise InputError(
            f"“{instance}” is used by a study, whose judgements depend on it, so nothing was "
            "deleted. A draft study can be deleted first; a launched one is always kept."
        )
