"""French word lists for sentence splitting."""

from simplifier.lang.sentence_rules import SentenceRules

SENTENCE_RULES = SentenceRules(
    titles="M MM Mme Mmes Mlle Mlles Mgr Me Dr Pr St Ste",
    abbreviations="janv févr avr juil juill sept oct nov déc env bd",
    false_abbreviations="art vol sec ex ca mm",
    letter_labels="vitamine hépatite grippe type groupe classe série plan annexe rayons chapitre "
    "Charles Henri Louis Philippe Pie",
    starters="Le La Les L Un Une Des Son Sa Ses Ce Cet Cette Ces Cela C Il Ils Elle Elles On Je J "
    "Nous Vous En Dans Pour Par Sur Avec Après Depuis Selon Mais Et Si Quand Puis Ensuite",
)
