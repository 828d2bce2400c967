import pytest

from simplifier.io import split_sentences
from tests.simplifier.io.samples import read_sample

# A vertical bar marks each expected boundary.
CASES = [
    ("es", "El total, aprox. 500 euros, se pagó ayer.|Nadie protestó."),
    ("es", "Son 500 euros aprox.|Nadie protestó."),
    ("es", "MADRID, 8 ene. (EFE).- El Gobierno aprobó la ley.|Nadie protestó."),
    ("es", "Tiene vitamina C.|El zumo es sano."),
    ("es", "Tiene vitamina C.|Conviene tomarla."),
    ("es", "Reinó Felipe V.|Su hijo murió."),
    ("es", "Reinó Felipe V.|Carlos no."),
    ("es", "Marque la casilla B.|¿Quedan dudas?"),
    ("es", "Lo firmaron John F. Kennedy, Carlos A. Pérez y J. A. Gil ayer."),
    ("es", "Dijo que no.|Se fue al mar.|Luego volvió."),
    ("es", "Vive en EE. UU. desde 2001.|Es feliz."),
    ("es", "Compró peras, uvas, etc.|Luego se fue."),
    ("es", "hola amigo.|qué tal?"),
    ("es-MX", "Cuesta aprox. 500 pesos.|La Sra. Gil paga."),
    ("en", "Smith et al. [2011] disagree.|We do not."),
    ("en", "Smith et al. (2011) disagree.|So do Lee et al.|We do not."),
    ("en", "It has vitamin C.|The juice is good."),
    ("en", "J. K. Rowling met George W. Bush in May.|I stayed."),
    ("en", "It binds DNA.|mRNA does not."),
    ("fr", "Mme. Dupont est là.|Elle dort."),
    ("fr", "M. Le Pen lit J. Le Goff.|Il prend de la vitamine C.|L'art l'ennuie."),
    ("fr", "Ah ! ça non.|Il aime l'art.|Elle aussi."),
    ("de", "Am 3. Mai kam Dr. Meier.|Er blieb."),
    ("pt-BR", "O Sr. Gil chegou.|Saiu."),
    ("hi", "यह घर है।|वह बड़ा है।"),
    ("zh-Hans", "你好。|我很好。"),
    ("und", "One is here.|Two is there."),
]


@pytest.mark.parametrize(("language", "marked"), CASES)
def test_sentence_boundaries(language, marked):
    text = marked.replace("|", " ")
    assert [text[start:end] for start, end in split_sentences(text, language)] == marked.split("|")


def test_abbreviation_before_a_number_does_not_add_sentences():
    lines = [
        "El total, aprox. 500 euros, se pagó ayer.",
        "La obra durará aprox. 3 meses.",
        "Nadie protestó.",
        "El plazo acaba hoy.",
        "Habrá otra reunión.",
    ]
    assert [each.text for each in read_sample(" ".join(lines), "abbrev-a.txt").sentences] == lines
