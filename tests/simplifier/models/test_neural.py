import json
import re
import sys
from importlib.resources import files
from pathlib import Path
from types import SimpleNamespace

import pytest

from simplifier import InputError
from simplifier.lang import LANGUAGES, get_language
from simplifier.models import neural
from simplifier.models.neural.hub import fetch_model
from simplifier.systems import check_system
from tests.simplifier.systems.factories import require_modules


@pytest.mark.parametrize(
    "name", ["/srv/model", "../model", "a/../b", "./a", "a/b/c", "~/a", "file:///a/b", "a/b\n", "a"]
)
def test_a_model_name_cannot_be_a_path_or_a_url(name):
    with pytest.raises(InputError, match="not a model's name"):
        fetch_model(name)


def test_pickled_weights_are_rejected(tmp_path, monkeypatch):
    (tmp_path / "lab" / "model").mkdir(parents=True)
    (tmp_path / "lab" / "model" / "pytorch_model.bin").touch()
    monkeypatch.setenv("LEXEVAL_MODELS", str(tmp_path))
    with pytest.raises(InputError, match="safetensors"):
        fetch_model("lab/model")


def test_contextual_reports_how_to_install_the_missing_extra(monkeypatch):
    monkeypatch.setattr(neural, "find_spec", lambda name: None)
    with pytest.raises(InputError, match=r"pip install '\.\[neural\]'") as error:
        check_system("contextual", "es")
    assert "lexeval[" not in str(error.value)  # That name on PyPI is another project's.
    check_system("dictionary", "es")


def test_no_document_installs_the_project_by_its_pypi_name():
    root = Path(__file__).parents[3]
    for path in [root / "README.md", *root.glob("docs/**/*.md")]:
        assert not re.search(r"install\s+['\"]?lexeval\b", path.read_text()), path


@pytest.mark.parametrize("language", LANGUAGES)
def test_models_are_downloaded_at_the_commits_that_the_weights_were_fitted_to(
    language, monkeypatch, tmp_path
):
    downloads = []

    def download_snapshot(name, revision=None, **options):
        downloads.append(f"{name} {revision}")
        return tmp_path

    (tmp_path / "model.safetensors").touch()
    hub_client = SimpleNamespace(snapshot_download=download_snapshot)
    monkeypatch.setitem(sys.modules, "huggingface_hub", hub_client)
    monkeypatch.delenv("LEXEVAL_MODELS", raising=False)
    for name in (get_language(language).masked_model, get_language(language).sentence_encoder):
        fetch_model(name)
    weights = json.loads((files("simplifier.systems.contextual") / "weights.json").read_text())
    assert downloads == weights["languages"][language]["resources"][:2]


@pytest.mark.parametrize(("is_tied", "dtype"), [(True, "float32"), (False, "float16")])
@pytest.mark.slow
def test_piece_table_predictions_match_transformers(tmp_path, monkeypatch, is_tied, dtype):
    require_modules("torch")
    import torch
    from transformers import BertConfig, BertForMaskedLM, BertTokenizer

    from simplifier.models.neural.masked import MaskedInput, MaskedModel

    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "a", "cup", "of", "tea"]
    sizes = {"hidden_size": 12, "num_hidden_layers": 1, "intermediate_size": 8}
    config = BertConfig(vocab_size=9, tie_word_embeddings=is_tied, initializer_range=1.0, **sizes)
    torch.manual_seed(0)
    original = BertForMaskedLM(config).to(getattr(torch, dtype)).eval()
    original.save_pretrained(tmp_path / "lab" / "model")
    tokenizer = BertTokenizer({piece: n for n, piece in enumerate(pieces)}, do_lower_case=False)
    tokenizer.save_pretrained(tmp_path / "lab" / "model")
    monkeypatch.setenv("LEXEVAL_MODELS", str(tmp_path))
    (words,) = MaskedModel("lab/model", "float32").predict_words(
        [MaskedInput("a cup of ", "")], "en", 4
    )
    logits = original.float()(torch.tensor([[2, 5, 6, 7, 4, 3]])).logits[0, 4]
    assert len(words) == 4
    for word, score in words:
        expected = logits[pieces.index(word)] - logits[pieces.index(words[0][0])]
        assert score - words[0][1] == pytest.approx(expected.item(), abs=1e-4)


@pytest.mark.slow
def test_a_model_is_loaded_once_and_predicts_real_words():
    require_modules("torch")
    from simplifier.models.neural.masked import MaskedInput

    model = neural.load_masked_model("FacebookAI/roberta-base")
    assert model is neural.load_masked_model("FacebookAI/roberta-base", "auto")
    (words,) = model.predict_words(
        [MaskedInput("She drank a cup of ", " with <mask> milk.")], "en", 3
    )
    assert {"tea", "coffee"} & {word for word, _ in words}
