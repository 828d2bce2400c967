"""Spanish word lists for sentence splitting."""

from simplifier.lang.sentence_rules import SentenceRules

SENTENCE_RULES = SentenceRules(
    titles="Dña Dª Ilmo Ilma Excmo Excma Sres Sras Srta Mons Gral",
    abbreviations="aprox ene feb abr jun jul ago sep sept oct nov dic art arts pág págs núm "
    "tel tfno máx mín cap fig",
    false_abbreviations="no No bien mar contra sobre para entre da di auto mono extra micro vid "
    "km cm mm kg mg PP",
    letter_labels="vitamina hepatitis gripe tipo grupo clase serie plan anexo rayos siglo "
    "capítulo título Alfonso Carlos Enrique Felipe Fernando Isabel Jaime Pío",
    starters="El La Los Las Lo Un Una Su Sus Se Es Son Fue Era Hay Este Esta Estos Estas Esto Ese "
    "Esa Eso Él Ella Yo Me Nos Le En De Del Al Con Sin Por Para Desde Durante Tras Según Pero Y "
    "Si No Cuando Como Aunque Así Luego Después Además También Ahora",
)
