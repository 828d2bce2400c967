consent: |-
  Cette recherche étudie comment rendre les textes plus faciles à lire. Vous lirez de courtes phrases et répondrez à des questions à leur sujet.

  Nous enregistrons vos réponses et le temps passé sur chacune. Elles pourront être publiées pour la recherche sous un code, jamais sous votre nom.

  La participation est volontaire. Vous pouvez vous arrêter à tout moment, et aussi vous retirer, ce qui efface vos réponses.

questions:
  meaning:
    prompt: Les deux phrases ont-elles le même sens ?
    labels: {yes: Oui, no: Non}
  simplicity:
    prompt: Quelle phrase est la plus simple ?
    labels: {first: La première, second: La deuxième, equal: Aussi simples l’une que l’autre}
  first_simpler:
    prompt: La première phrase est-elle plus simple que la deuxième ?
    labels: {yes: Oui, no: Non}
  grammaticality:
    prompt: Quelles phrases sont grammaticalement correctes ?
    labels: {both: Les deux, first: Seulement la première, second: Seulement la deuxième, neither: Aucune}
  complexity:
    prompt: Le mot surligné est-il simple ou complexe ?
    labels: {simple: Simple, neither: Ni simple ni complexe, complex: Complexe}
  validity:
    prompt: Ce mot peut-il remplacer le mot surligné ?
    labels: {yes: Accepter, no: Rejeter}
  ranking:
    prompt: Classez ces propositions, la plus simple en haut.
    ends: [La plus simple, La plus difficile]
  suggestion:
    prompt: Écrivez un mot plus simple qui pourrait remplacer le mot surligné.
  difficulty:
    prompt: Le mot surligné est-il difficile à comprendre ?
    labels: {1: Très facile, 2: Facile, 3: Neutre, 4: Difficile, 5: Très difficile}
  rate_meaning:
    prompt: La réécriture garde le sens de l’original.
    labels: &agreement {1: Pas du tout d’accord, 2: Pas d’accord, 3: Neutre, 4: D’accord, 5: Tout à fait d’accord}
  rate_fluency:
    prompt: La réécriture est fluide et grammaticale.
    labels: *agreement
  rate_simplicity:
    prompt: La réécriture est plus facile à comprendre que l’original.
    labels: *agreement
  ease:
    prompt: Le texte était-il facile à comprendre ?
    labels: {1: Très difficile, 2: Difficile, 3: Neutre, 4: Facile, 5: Très facile}

notes:
  hidden_text: Le texte disparaît avant les questions et vous ne pourrez pas le revoir.
  simplicity: Dites ensuite laquelle est la plus simple, c’est-à-dire la plus facile à comprendre pour une personne qui a du mal à lire. Répondez même si le sens diffère. Si aucune n’est plus facile, choisissez « Aussi simples l’une que l’autre ».
  first_simpler: Dites ensuite si la première est plus simple, c’est-à-dire plus facile à comprendre pour une personne qui a du mal à lire. Répondez même si le sens diffère. Si elles sont aussi simples l’une que l’autre, répondez « Non ».
  grammaticality: Dites enfin quelles phrases sont grammaticalement correctes. Ne regardez que leur forme, pas leur sens.
  ties: Si deux propositions sont aussi simples l’une que l’autre, vous pouvez leur donner la même place.
  no_ties: Chaque proposition doit avoir sa propre place. Si deux vous semblent aussi simples, suivez votre première impression.
  rate_meaning: Pour le sens, vérifiez que les faits principaux sont conservés et que rien de faux n’est ajouté. L’omission d’un détail compte peu.
  rate_fluency: Pour la fluidité, regardez seulement la grammaire de la réécriture et si elle se lit naturellement.
  rate_simplicity: Pour la simplicité, pensez à une personne qui a du mal à lire. Une réécriture qui ne change rien n’est pas plus facile.
  side_by_side: Une tâche peut contenir plusieurs réécritures, sans ordre particulier. Évaluez chacune d’elles.

# For generated checks that must be rated complex. Each has a Zipf frequency under 2 in wordfreq.
rare_words: [anfractuosité, thuriféraire, amphigourique, valétudinaire, cacochyme, impéritie, admonitoire, pusillanimité]

protocols:
  pairs:
    title: Comparez deux phrases
    instructions: |-
      Vous verrez deux phrases à la fois. Les mots à comparer sont surlignés. Les phrases ne suivent aucun ordre particulier.

      Dites d’abord si elles ont le même sens. Un léger changement de ton ne compte pas ; un changement dans les faits, si.
    check_note: Certaines paires sont identiques et certaines phrases ont peu de sens. Répondez-y comme aux autres, sans signaler de problème.
    example:
      sentence: Nos voisins ont acquis une nouvelle voiture.
      rewritten: Nos voisins ont acheté une nouvelle voiture.
      expected: {meaning: yes, simplicity: simpler}
      feedback: Les deux phrases disent la même chose. Celle avec « acheté » est plus simple, car ce mot est plus connu que « acquis ».
    comprehension:
      - prompt: Quand deux phrases ont-elles le même sens ?
        options: [Quand elles ont la même longueur, Quand elles rapportent les mêmes faits, Quand les deux sont faciles à lire]
        answer: Quand elles rapportent les mêmes faits
    practice:
      - sentence: Ma grand-mère réside près de la rivière.
        rewritten: Ma grand-mère habite près de la rivière.
        expected: {meaning: yes, simplicity: simpler}
        feedback: « Réside » et « habite » ont le même sens, et « habite » est le mot le plus simple.
      - sentence: Ce médicament atténue la douleur.
        rewritten: Ce médicament cause la douleur.
        expected: {meaning: no}
        feedback: Atténuer la douleur, c’est la diminuer. Les deux phrases rapportent donc des faits différents.
  complexity:
    title: Évaluez un mot
    instructions: |-
      Vous verrez une phrase à la fois, avec un mot surligné. Dites si ce mot est facile ou difficile à comprendre dans sa phrase.

      Un mot simple est connu de presque tout le monde. Un mot complexe arrêterait une personne qui a du mal à lire. Évaluez seulement le mot surligné, pas la phrase entière.
    check_note: Certains mots surlignés sont très courants et d’autres ne conviennent pas à leur phrase. Évaluez-les comme les autres, sans signaler de problème.
    example:
      sentence: Son raisonnement était fallacieux.
      target: fallacieux
      expected: {complexity: complex}
      feedback: « Fallacieux » est complexe. Il est rare, et beaucoup de gens devraient le chercher dans le dictionnaire.
    comprehension:
      - prompt: Qu’allez-vous évaluer ?
        options: [La phrase entière, L’orthographe, Le mot surligné]
        answer: Le mot surligné
    practice:
      - sentence: L’huissier est venu à la maison lundi.
        target: maison
        expected: {complexity: simple}
        feedback: La phrase contient un mot difficile, mais le mot surligné, « maison », est simple.
  difficulty:
    title: Évaluez un mot
    instructions: |-
      Vous verrez un texte à la fois, avec un mot ou une expression surlignés. Indiquez sa difficulté dans ce contexte.

      Un mot très facile est très familier. Un mot très difficile est un mot que vous n’avez jamais vu, ou qui reste obscur. Évaluez seulement le mot surligné, pas tout le texte.
    check_note: Certains mots surlignés sont très courants et d’autres ne conviennent pas à leur phrase. Évaluez-les comme les autres, sans signaler de problème.
    example:
      sentence: Son raisonnement était fallacieux.
      target: fallacieux
      expected: {difficulty: high}
      feedback: « Fallacieux » est complexe. Il est rare, et beaucoup de gens devraient le chercher dans le dictionnaire.
    comprehension:
      - prompt: Qu’allez-vous évaluer ?
        options: [La phrase entière, L’orthographe, Le mot surligné]
        answer: Le mot surligné
    practice:
      - sentence: L’huissier est venu à la maison lundi.
        target: maison
        expected: {difficulty: low}
        feedback: La phrase contient un mot difficile, mais le mot surligné, « maison », est simple.
  validation:
    title: Vérifiez un remplacement
    instructions: |-
      Vous verrez une phrase avec un mot surligné, et un mot qui pourrait le remplacer. Acceptez-le si la phrase garde son sens.

      Un mot un peu plus général ou plus précis convient s’il va dans la phrase, tout comme un mot plus ou moins soutenu. Il n’a pas besoin d’être plus simple. Ne tenez pas compte des petits changements que demanderaient les mots voisins, comme « le » en « la ».
    check_note: Si le mot est identique au mot surligné, acceptez-le. S’il n’a pas de sens, rejetez-le. Dans les deux cas, il n’y a pas de problème à signaler.
    example:
      sentence: Elle a coupé un avocat pour la salade.
      target: avocat
      candidates: [juriste]
      expected: {validity: no}
      feedback: Il faut le rejeter. Un avocat peut être un juriste, mais ici il se mange. « Fruit » serait accepté.
    comprehension:
      - prompt: Quand faut-il accepter un mot ?
        options: [Quand il est plus court, Quand la phrase garde son sens, Quand il est plus courant]
        answer: Quand la phrase garde son sens
    practice:
      - sentence: Nous avons besoin de votre aide.
        target: aide
        candidates: [assistance]
        expected: {validity: yes}
        feedback: « Assistance » est plus difficile que « aide », mais le sens est gardé. On l’accepte donc.
  ranking:
    title: Classez des mots
    instructions: |-
      Vous verrez une phrase et plusieurs mots pour l’endroit surligné. Placez le plus simple en haut et le plus difficile en bas.

      Un mot est plus simple si une personne qui a du mal à lire le comprendrait plus facilement. Au départ, la liste est dans un ordre aléatoire.
    example:
      sentence: Ils habitent une vaste maison.
      target: vaste
      candidates: [grande, immense, cyclopéenne]
      feedback: « Grande » va en haut, car tout le monde le connaît. Vient ensuite « immense », et « cyclopéenne », très rare, va en bas.
    comprehension:
      - prompt: Quelle proposition va en haut de la liste ?
        options: [La plus difficile, La plus longue, La plus simple]
        answer: La plus simple
    practice:
      - sentence: Ce voyage était épuisant.
        target: épuisant
        candidates: [fatigant, exténuant]
        feedback: « Fatigant » est le plus simple. « Exténuant » est bien plus rare.
    whole_sentences:
      title: Classez des phrases
      instructions: |-
        Vous verrez plusieurs versions d’une phrase, avec leurs différences surlignées. Placez la plus simple en haut et la plus difficile en bas.

        Une phrase est plus simple si une personne qui a du mal à lire la comprendrait plus facilement. Au départ, la liste est dans un ordre aléatoire.
      example:
        sentence: Ils ont acheté une grande maison.
        candidates: [Ils ont acheté une grande maison., Ils ont acquis une grande maison., Ils ont acquis une grande demeure.]
        feedback: La phrase avec « acheté » et « maison » va en haut. Celle avec « acquis » et « demeure » va en bas.
      practice:
        - sentence: Mon oncle habite dans un village calme.
          candidates: [Mon oncle habite dans un village calme., Mon oncle réside dans un village calme., Mon oncle réside dans un bourg quiet.]
          feedback: La phrase avec « habite » et « village calme » est la plus simple, et celle avec « réside » et « bourg quiet » la plus difficile.
  suggestion:
    title: Proposez un mot plus simple
    instructions: |-
      Vous verrez une phrase avec un mot surligné. Écrivez un mot plus simple qui pourrait prendre sa place sans changer le sens.

      Écrivez-le sous la forme qui convient à la phrase. N’utilisez une courte expression que si aucun mot seul ne convient. Si vous ne trouvez rien de plus simple, recopiez le mot surligné.
    example:
      sentence: Anne a acquis deux billets.
      target: acquis
      expected: {suggestion: acheté}
      feedback: « Acheté » est une bonne réponse. Il est plus simple, garde le sens, et c’est un participe passé, comme « acquis ».
    comprehension:
      - prompt: Que devez-vous écrire ?
        options: [Un mot plus simple de même sens, Le contraire du mot, La phrase entière]
        answer: Un mot plus simple de même sens
    practice:
      - sentence: Le cours va débuter à neuf heures.
        target: débuter
        expected: {suggestion: [commencer, démarrer]}
        feedback: « Commencer » convient et il est plus simple.
  rating:
    title: Évaluez une réécriture
    instructions: Vous verrez un texte original et sa réécriture. Lisez les deux, puis évaluez la réécriture. Répondez à chaque question séparément.
    check_note: Certaines réécritures sont identiques à l’original, et certains textes n’ont pas de sens. Évaluez-les comme les autres, sans signaler de problème.
    example:
      sentence: Le concert débutera à huit heures.
      rewritten: Le concert commencera à huit heures.
      expected: {meaning: high, fluency: high, simplicity: high}
      feedback: Cette réécriture mérite des notes élevées. Elle donne les mêmes faits, se lit naturellement et emploie un mot plus courant.
    comprehension:
      - prompt: Qu’allez-vous évaluer ?
        options: [L’original, Le sujet, La réécriture]
        answer: La réécriture
    practice:
      - sentence: Le médecin a atténué la douleur.
        rewritten: Le médecin a causé la douleur.
        expected: {meaning: low}
        feedback: La réécriture donne d’autres faits, donc son sens reçoit une note basse.
      - sentence: Ils ont acquis une maison près de la rivière.
        rewritten: Ils a acheter maison un rivière la près.
        expected: {fluency: low}
        feedback: La réécriture contient plusieurs fautes de grammaire, donc sa fluidité reçoit une note basse.
      - sentence: La municipalité a prohibé l’utilisation de véhicules.
        rewritten: La ville a interdit les voitures.
        expected: {simplicity: high}
        feedback: La réécriture est plus courte et emploie des mots courants, donc sa simplicité reçoit une note élevée.
  reading:
    title: Lire un texte
    instructions: |-
      Vous lirez un texte à la fois. Lisez à votre rythme et appuyez sur le bouton dès que vous avez fini. Nous mesurons le temps, mais ce n’est pas une course.

      Répondez ensuite à des questions sur le texte et dites s’il était facile. En cas de doute, choisissez la réponse la plus probable. Ce sont les textes que nous évaluons, pas vous.
    example:
      sentence: La bibliothèque ferme tôt le vendredi.
      expected: {ease: 1-5}
      feedback: "Une question sur ce texte pourrait être : « Quel jour la bibliothèque ferme-t-elle tôt ? »"
    comprehension:
      - prompt: Que faut-il faire après avoir lu un texte ?
        options: [Attendre, Appuyer sur le bouton, Fermer la page]
        answer: Appuyer sur le bouton
    practice:
      - sentence: Le bus s’arrête devant l’école.
        expected: {ease: 1-5}
        feedback: Toute note convient, car c’est votre avis. Les textes suivants ont aussi des questions sur leur contenu.

page:
  before: Avant de commencer
  consent: J’accepte de participer
  decline: Je n’accepte pas
  background: À propos de vous
  optional: facultatif
  continue: Continuer
  instructions: Consignes
  example: Un exemple
  comprehension: Vérifiez que vous avez compris
  comprehension_hint: Vous avez deux essais.
  comprehension_wrong: Ce n’est pas la bonne réponse. Relisez les consignes. Il vous reste un essai.
  missing: Il reste des questions sans réponse.
  required: Répondez à cette question.
  start: Commencer
  back: Retour
  first: Première phrase
  second: Deuxième phrase
  source: Original
  output: Réécriture
  unrated: Pas encore de note
  scale_keys: Appuyez sur un chiffre pour répondre à une question et passer à la suivante.
  ranking_hint: Faites glisser chaque proposition par son numéro, ou utilisez ses boutons fléchés.
  ties_hint: Le bouton = la met à égalité avec celle du dessus.
  ranking_keys: Au clavier, atteignez-en une avec Tab et déplacez-la avec les flèches haut et bas.
  untouched: Vous n’avez rien déplacé. Changez l’ordre ou confirmez-le.
  confirm: Cet ordre est ma réponse
  shortcuts: Choisir une réponse avec sa touche et continuer avec Entrée
  flag: Signaler un problème dans cette tâche
  flag_prompt: Quel est le problème ?
  flag_send: Signaler et continuer
  all_answered: Vous avez répondu à toutes les tâches
  all_answered_text: Vous pouvez encore revenir modifier une réponse. Terminez quand tout est enregistré.
  finish: Terminer
  no_script: Cette page a besoin de JavaScript. Activez-le, puis rechargez-la.
  withdraw: Se retirer de cette étude
  withdraw_text: Toutes vos réponses seront effacées et vous ne pourrez plus participer. Pour faire une simple pause, fermez la page et rouvrez votre lien plus tard.
  withdraw_confirm: Me retirer et effacer mes réponses
  code: Votre code de fin
  return: Retourner sur Prolific
  finished: Merci
  finished_text: Toutes vos réponses sont enregistrées. Vous avez terminé l’étude.
  already_finished: Vous aviez déjà terminé
  already_finished_text: Les réponses et les modifications faites après avoir terminé l’étude ne sont pas enregistrées. Vos réponses précédentes sont conservées.
  no_consent: Vous ne participez pas
  no_consent_text: Nous n’avons rien enregistré à votre sujet. Merci de votre temps.
  screened_out: Vous ne pouvez pas continuer
  screened_out_text: Vos réponses sur les consignes ne sont pas celles qu’attend cette étude. Merci de votre temps.
  withdrawn: Votre retrait est enregistré
  withdrawn_text: Vos réponses ont été effacées et vous ne pouvez plus utiliser ce lien.
  full: Cette étude est complète
  full_text: Il n’y a pas de place pour le moment. Une place peut se libérer, alors réessayez votre lien plus tard.
  paused: Cette étude est en pause
  paused_text: Rouvrez votre lien plus tard pour continuer.
  closed: Cette étude est close
  closed_text: Elle ne propose plus de tâches. Merci de votre intérêt.
  no_participant: Ouvrez cette étude depuis Prolific
  no_participant_text: Le lien ne contient pas votre identifiant Prolific. Retournez sur Prolific et ouvrez-y l’étude.
  not_found: Ce lien ne fonctionne pas
  not_found_text: Vérifiez que vous l’avez copié en entier. Si c’est le cas, demandez-en un nouveau à la personne qui vous l’a envoyé.
  form_expired: Cette page a expiré
  form_expired_text: Votre dernière action n’a pas été enregistrée. Autorisez les cookies pour ce site, puis rouvrez l’étude.
  bad_request: Cela n’a pas fonctionné
  bad_request_text: Votre dernière action n’a pas été enregistrée. Rouvrez l’étude et recommencez.
  server_error: Nous avons rencontré un problème
  server_error_text: Les réponses déjà enregistrées sont conservées. Réessayez dans un instant.
  retry: Rouvrir l’étude
  display: Réglages du texte
  text_size: Taille du texte
  spacing: Espacement
  contrast: Contraste
  normal: Normal
  wide: Large
  wider: Plus large
  high: Élevé
  cream: Fond crème
  dark: Fond sombre
  display_note: Ces réglages sont enregistrés avec vos réponses.
  read_aloud: Lire à voix haute
  stop_reading: Arrêter la voix
  ready: Faites une pause maintenant si besoin. Le temps est mesuré dès que le texte apparaît.
  show_text: Afficher le texte
  finished_reading: J’ai fini de lire
script:
  task: Tâche {number} sur {total}
  practice: Entraînement {number} sur {total}
  next: Suivant
  check: Vérifier ma réponse
  right: C’est juste.
  wrong: Pas tout à fait.
  saved: Tout est enregistré
  saving: Enregistrement…
  unsaved: "En attente : {count}. Conservé sur cet appareil jusqu’au retour de la connexion."
  fragile: "En attente : {count}. Gardez cette page ouverte jusqu’au retour de la connexion."
  loading: En attente de la connexion
  refused: Cette réponse n’a pas pu être enregistrée. Merci de la donner à nouveau.
  edited: Modification non enregistrée
  rejected: Une réponse non enregistrée
  change_refused: Votre modification n’a pas pu être enregistrée. Votre réponse précédente, affichée ici, est conservée.
  withdrawal_failed: Nous n’avons pas pu confirmer votre retrait. Vos réponses sont donc peut-être encore enregistrées. Vérifiez votre connexion et réessayez. En cas d’échec, rechargez d’abord la page.
  up: Monter « {word} »
  down: Descendre « {word} »
  tie: Mettre « {word} » à égalité avec celle du dessus
  moved: « {word} » est au rang {rank} sur {total}.
  tied: « {word} » est à égalité avec « {other} » au rang {rank} sur {total}.
