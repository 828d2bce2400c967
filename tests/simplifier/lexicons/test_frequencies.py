import pytest

from simplifier.resources import Resources


def test_a_lemmas_web_frequency_sums_its_forms_but_not_function_words():
    web = Resources("es").web
    assert web.lemma("ciudad") == pytest.approx(web.form("ciudad") + web.form("ciudades"))
    assert web.form("parar") < web.lemma("parar") < web.form("para")
