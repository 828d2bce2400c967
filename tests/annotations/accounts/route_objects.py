"""One object of each kind that a route can refer to, each containing the marker `PRIVATE`."""

from types import SimpleNamespace

from django.test import Client

from annotations.accounts.researchers import issue_api_token
from annotations.datasets.views import DatasetPreviewView
from annotations.external_judgements.importer import import_upload
from annotations.external_judgements.views import JudgementsPreviewView
from annotations.jobs.models import Job
from annotations.questionnaires.links import list_links
from annotations.runs.models import Trial
from annotations.runs.views.uploads import OutputsPreviewView
from tests.annotations.datasets.factories import make_dataset
from tests.annotations.questionnaires.factories import answer_study, build_passing_answers
from tests.annotations.runs.factories import make_run
from tests.annotations.studies.factories import make_study_of

PRIVATE = "confidencial"
JUDGEMENTS = "item,annotator,answer\n1,a,yes\n1,b,no\n2,a,no\n2,b,no\n"


class RouteObjects:
    def __init__(self, owner, collaborator):
        self.owner, self.collaborator = owner, collaborator
        rows = [(f"La urbe {PRIVATE} número {n} es grande.", "urbe", "ciudad") for n in range(3)]
        dataset = make_dataset(owner, rows, name=PRIVATE)
        dataset.collaborators.add(collaborator)
        run = make_run(dataset, PRIVATE)
        study = make_study_of(dataset, [run], "validation", name=PRIVATE)
        answer_study(study, lambda task, _: build_passing_answers(study, task))
        self.open_study = make_study_of(dataset, [run], recruitment="open")
        issue_api_token(owner, PRIVATE)
        job = Job.objects.create(status=Job.Status.DONE, result=[])
        defaults = dict.fromkeys(["scale", "ordered", "ignore", "question", "crowd"], False)
        upload = defaults | {"name": PRIVATE, "text": JUDGEMENTS, "layout": "long"}
        request, draft = SimpleNamespace(user=owner), {"name": PRIVATE, "language": "es"}
        outputs = draft | {"text": "\t".join([*rows[0][:2], "casa"])}
        self.objects = {
            "dataset": dataset,
            "batch": run.batch,
            "run": run,
            "output": run.outputs.first(),
            "study": study,
            "annotator": study.annotators.first(),
            "token": owner.tokens.first(),
            "draft": DatasetPreviewView.create_draft(request, draft | {"text": rows[0][0]}),
            "outputs_draft": OutputsPreviewView.create_draft(request, outputs, dataset),
            "judgements_draft": JudgementsPreviewView.create_draft(request, upload),
            "trial": Trial.objects.create(
                researcher=owner, language="es", sentence=rows[0][0], start=3, end=7, job=job
            ),
            "upload": import_upload(owner, upload),
        }

    def get_route_kwargs(self, parameters, kind):
        """Return values for a route's `parameters`. `kind` is the kind of object that `pk` is."""
        values = {
            "pk": kind and self.objects[kind].pk,
            "study_id": self.objects["study"].pk,
            "annotator_pk": self.objects["annotator"].pk,
            "collaborator_pk": self.collaborator.pk,
            "name": "report.html",
        }
        return {name: values[name] for name in parameters}

    def join_as_annotator(self):
        """A client with an annotator's cookies and secret."""
        client, link = Client(), list_links(self.open_study)[0].url
        client.get(link)
        client.post(link, {"action": "consent"})
        client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {self.open_study.annotators.get().secret}"
        return client
