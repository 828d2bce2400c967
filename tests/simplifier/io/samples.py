"""Sample rows, and functions that serialise them in each file format."""

import csv
import io
import json
import zipfile

import openpyxl

from simplifier.io import read_dataset

ROWS = [
    ["La urbe creció, según él, muy deprisa.", "urbe", "ciudad", "ciudad", "población"],
    ['Dijo: "es una misiva breve"; nada más.', "misiva", "carta", "nota"],
    ["L'édifice est vétuste aujourd'hui.", "vétuste", "vieux", "d'antan"],
]
HEADER = ["sentence", "target", "gold 1", "gold 2", "gold 3"]
HTML = """<!DOCTYPE html><html><head><title>Web</title><style>p {}</style><body>
<nav>Inicio</nav><h1>Título</h1><script>alert("<p>")</script><p hidden>Oculto.</p>
<p>La <b>u</b>rbe<!-- x --> creci&oacute;
  &amp; cambió.<sup><a href="#note">[1]</a></sup> Nadie protestó.<ul><li>Uno<li>Dos</ul>"""
DOCX_BODY = (
    "<w:p><w:r><w:t>La ur</w:t></w:r><w:r><w:t>be creció </w:t></w:r>"
    "<w:del><w:r><w:delText>poco</w:delText></w:r></w:del>"
    "<w:ins><w:r><w:t>mucho.</w:t></w:r></w:ins></w:p><w:p><w:r><w:t>Primera línea</w:t>"
    "<w:br/><w:t>Segunda &lt;b&gt;línea&lt;/b&gt;.</w:t></w:r></w:p>"
)


def format_docx(body, prolog=""):
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    xml = f'{prolog}<w:document xmlns:w="{namespace}"><w:body>{body}</w:body></w:document>'
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(zipfile.ZipInfo("word/document.xml"), xml)
    return file.getvalue()


def format_semeval(*contexts):
    instances = "".join(
        f'<instance id="{number}"><context>{context}</context></instance>\n'
        for number, context in enumerate(contexts, 1)
    )
    return (
        '<?xml version="1.0" ?>\n<!DOCTYPE corpus SYSTEM "lexsub.dtd">\n<corpus lang="spanish">\n'
        f'<lexelt item="word.n">\n{instances}</lexelt>\n</corpus>\n'
    )


def format_tsv(rows):
    return "".join("\t".join(row) + "\n" for row in rows)


def format_csv(rows, delimiter=",", **dialect):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter, **dialect).writerows(rows)
    return file.getvalue()


def format_xlsx(*sheets):
    workbook = openpyxl.Workbook(write_only=True)
    for rows in sheets:
        sheet = workbook.create_sheet()
        for row in rows:
            sheet.append(row)
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def format_markdown(rows):
    header, *body = ("| " + " | ".join(row) + " |\n" for row in rows)
    return header + "|:--" * len(rows[0]) + "|\n" + "".join(body)


def format_jsonl(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def read_sample(content, name="data.tsv", language="es"):
    return read_dataset(content.encode() if isinstance(content, str) else content, name, language)


def list_gold(dataset):
    return [
        (sentence.get_word(target), [(gold.text, gold.votes, gold.rank) for gold in target.gold])
        for sentence in dataset.sentences
        for target in sentence.targets
    ]
