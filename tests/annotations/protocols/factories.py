import yaml

from annotations.protocols import PROTOCOLS


def write_study_file(directory, protocol, rows, language):
    """Each of `rows` is a sentence, its target, and the candidates of two systems."""
    for name, columns in {"data": (0, 1, 2), "first": (0, 1, 2), "second": (0, 1, 3)}.items():
        lines = ("\t".join(row[index] for index in columns) + "\n" for row in rows)
        (directory / f"{name}.tsv").write_text("".join(lines), encoding="utf-8")
    if PROTOCOLS[protocol].measures_reading:
        lines = [f"{text}\t{word}\tWhich word? | *{word} | other" for text, word, *_ in rows]
        header = "sentence\ttarget\tcomprehension"
        (directory / "data.tsv").write_text("\n".join([header, *lines]), encoding="utf-8")
    settings = {
        "name": "contract",
        "language": language,
        "dataset": "data.tsv",
        "systems": [{"label": name, "outputs": f"{name}.tsv"} for name in ("first", "second")],
        "protocol": protocol,
        "pilot": True,
        "practice": True,
    }
    (directory / "study.yaml").write_text(yaml.safe_dump(settings))
    return directory / "study.yaml"
