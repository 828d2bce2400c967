import pytest

from annotations.datasets.storage import import_dataset

GOLD = """\
Compró una vivienda junto al mar.\tvivienda\tcasa\tcasa\tpiso\thogar
El automóvil era muy veloz.\tautomóvil\tcoche\tcoche\tauto
El automóvil era muy veloz.\tveloz\tveloz\tveloz\trápido
"""
RUNNING_TEXT = "Compró una vivienda junto al mar. El galeno examinó al infante.\n"


@pytest.fixture
def gold_dataset(researcher):
    return import_dataset(researcher, "Gold", "es", GOLD.encode(), "gold.tsv")


@pytest.fixture
def text_dataset(researcher):
    return import_dataset(researcher, "Prose", "es", RUNNING_TEXT.encode(), "prose.txt")
