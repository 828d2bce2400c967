"""Creates studies on a running installation through its API."""

import json
import subprocess
import sys
import uuid
from dataclasses import dataclass
from pathlib import Path

import httpx

from lexeval.startup import set_up_django
from tests.installation import EMAIL, wait_until

SENTENCE = "In week {} the committee chose to promulgate the new rules before the end of the year."
SYSTEMS = {"Zorblax": "announce", "Quuxify": "publish"}


@dataclass
class RemoteStudy:
    api: httpx.Client
    pk: int

    def get(self, route=""):
        return call_api(self.api.get, f"studies/{self.pk}/{route}")

    def post(self, route, **body):
        return call_api(self.api.post, f"studies/{self.pk}/{route}", json=body)

    def wait(self):
        study = wait_until(lambda: not (now := self.get())["preparing"] and now, 900, "the study")
        assert not study["error"], study["error"]

    @property
    def links(self):
        return [link["url"] for link in self.get("links/?page_size=1000")["results"]]

    @property
    def annotators(self):
        return self.get("annotators/?page_size=1000")["results"]


def call_api(method, route, **options):
    response = method(route, **options)
    assert response.is_success, response.text
    return response.json()


def upload_runs(site, sentences=3, systems=SYSTEMS):
    """Create a dataset and return its id. Each of `systems` replaces every target with its word."""
    command = [sys.executable, "-m", __name__, json.dumps([sentences, systems])]
    root = Path(__file__).resolve().parents[3]
    environment = site.environment | {"DJANGO_SETTINGS_MODULE": "lexeval.settings"}
    return int(subprocess.check_output(command, env=environment, cwd=root))


def write_runs(sentences, systems):
    """Write directly to the installation's database, so that no language model has to load."""
    set_up_django()
    from annotations.accounts.researchers import find_researcher
    from tests.annotations.datasets.factories import make_dataset
    from tests.annotations.runs.factories import make_run

    rows = [(SENTENCE.format(number), "promulgate") for number in range(1, sentences + 1)]
    dataset = make_dataset(find_researcher(EMAIL), rows, name=uuid.uuid4().hex, language="en")
    for label, word in systems.items():
        make_run(dataset, label, [word])
    return dataset.pk


def launch_study(site, dataset, **settings):
    """As in `make_study`, a small panel judges everything unless the settings say otherwise."""
    settings.setdefault("exclusion", {"min_seconds": None, "repeated_share": None})
    if "items_per_annotator" not in settings:
        settings.setdefault("latin_square", False)
    body = {"dataset": dataset, "settings": {"name": uuid.uuid4().hex[:12], **settings}}
    study = RemoteStudy(site.api, call_api(site.api.post, "studies/", json=body)["id"])
    study.wait()
    study.post("launch/")
    study.wait()
    return study


if __name__ == "__main__":
    print(write_runs(*json.loads(sys.argv[1])))
