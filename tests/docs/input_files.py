"""Small files under the names that the documentation's examples use."""

from openpyxl import Workbook

SPANISH_TEXT = "El alcalde de la urbe dimitió.\n"
GOLD = "El alcalde de la urbe dimitió.\turbe\tciudad\tvilla\nCompró una vivienda.\tvivienda\tcasa\n"
OUTPUTS = "El alcalde de la urbe dimitió.\turbe\tciudad\nCompró una vivienda.\tvivienda\tmorada\n"
SCALE = ["harder", "same", "simpler"]
ANSWERS = "item,annotator,answer\n" + "".join(
    f"{item},a{annotator},{SCALE[(item + (item == annotator)) % 3]}\n"
    for item in range(6)
    for annotator in range(3)
)
RATINGS = "sentence,annotator,system,answer\n" + "".join(
    f"{sentence},a{annotator},s{system},{1 + (sentence * annotator + system) % 5}\n"
    for sentence in range(6)
    for annotator in range(3)
    for system in range(2)
)
TEXT_FILES = {
    "news.txt": SPANISH_TEXT,
    "gold.tsv": GOLD,
    "batch.csv": "Input.id,WorkerId,Input.engine,Answer.simplicity"
    + RATINGS[RATINGS.index("\n") :],
    "words.tsv": "word\tr1\tr2\tr3\ncasa\t1\t2\t-1\nurbe\t4\t5\t4\ngaleno\t5\t-1\t6\n",
    **dict.fromkeys(["outputs.tsv", "ours.tsv", "theirs.tsv"], OUTPUTS),
    **dict.fromkeys(["sources.txt", "theirs.txt"], "The rules are onerous.\nHe procured a bus.\n"),
    **dict.fromkeys(["ours.txt", "simp.0", "simp.1"], "The rules are hard.\nHe bought a bus.\n"),
    "sentences.csv": "sentence,reference\nThe rules are onerous.,The rules are hard.\n"
    "He procured a bus.,He got a bus.\n",
    "complexity.tsv": "id\ttoken\tcomplexity\na\tsea\t0.1\nb\tpapyrus\t0.6\nc\tvessel\t0.3\n",
    "predictions.csv": "a,0.2\nb,0.5\nc,0.4\n",
    "answers.csv": ANSWERS,
    "judgements.csv": ANSWERS,
    "ratings.csv": RATINGS,
    "pairs.csv": "complex,simple\nurbe,ciudad\nvivienda,casa\nadquirir,comprar\n",
}


def write_input_files(directory):
    for name, text in TEXT_FILES.items():
        (directory / name).write_text(text, encoding="utf-8")
    workbook = Workbook()
    for row in [["annotator", "q1", "q2"], ["a", "yes", "no"], ["b", "yes", "yes"]]:
        workbook.active.append(row)
    workbook.save(directory / "survey.xlsx")
