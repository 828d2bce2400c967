import pytest

from simplifier.resources.installer import ensure_installed


@pytest.fixture
def empty_resources(tmp_path, monkeypatch):
    directory = tmp_path / "resources"
    monkeypatch.setenv("LEXEVAL_RESOURCES", str(directory))
    return directory


@pytest.fixture
def spanish_resources(tmp_path, monkeypatch):
    """A per-test resources directory, with links to the real Spanish defaults."""
    directory = tmp_path / "resources"
    for kind in ("tagger", "inflection", "thesaurus", "wordnet", "frequencies"):
        real = ensure_installed(kind, "es").directory
        (directory / "es" / kind).mkdir(parents=True)
        for path in [real, *real.parent.glob("default.json")]:
            (directory / "es" / kind / path.name).symlink_to(path)
    monkeypatch.setenv("LEXEVAL_RESOURCES", str(directory))
    return directory
