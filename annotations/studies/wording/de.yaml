# Model-written. Have a native speaker read it before a study.
consent: |-
  Diese Studie untersucht, wie Texte leichter lesbar werden. Sie lesen kurze Sätze und beantworten Fragen dazu.

  Wir speichern Ihre Antworten und wie lange jede dauert. Sie können zu Forschungszwecken unter einem Code veröffentlicht werden, nie unter Ihrem Namen.

  Die Teilnahme ist freiwillig. Sie können jederzeit aufhören. Sie können Ihre Teilnahme auch widerrufen; dann werden Ihre Antworten gelöscht.

questions:
  meaning:
    prompt: Bedeuten die beiden Sätze dasselbe?
    labels: {yes: Ja, no: Nein}
  simplicity:
    prompt: Welcher Satz ist einfacher?
    labels: {first: Der erste, second: Der zweite, equal: Gleich einfach}
  first_simpler:
    prompt: Ist der erste Satz einfacher als der zweite?
    labels: {yes: Ja, no: Nein}
  grammaticality:
    prompt: Welche Sätze sind grammatisch korrekt?
    labels: {both: Beide, first: Nur der erste, second: Nur der zweite, neither: Keiner}
  complexity:
    prompt: Wie schwer ist das markierte Wort?
    labels: {simple: Einfach, neither: Weder einfach noch schwer, complex: Schwer}
  validity:
    prompt: Kann dieses Wort das markierte ersetzen?
    labels: {yes: Annehmen, no: Ablehnen}
  ranking:
    prompt: Ordnen Sie die Einträge, den einfachsten nach oben.
    ends: [Am einfachsten, Am schwersten]
  suggestion:
    prompt: Schreiben Sie ein einfacheres Wort, das das markierte ersetzen könnte.
  difficulty:
    prompt: Wie schwer ist das markierte Wort zu verstehen?
    labels: {1: Sehr leicht, 2: Leicht, 3: Neutral, 4: Schwer, 5: Sehr schwer}
  rate_meaning:
    prompt: Die neue Fassung behält die Bedeutung des Originals bei.
    labels: &agreement {1: Stimmt gar nicht, 2: Stimmt eher nicht, 3: Neutral, 4: Stimmt eher, 5: Stimmt völlig}
  rate_fluency:
    prompt: Die neue Fassung ist flüssig und grammatisch korrekt.
    labels: *agreement
  rate_simplicity:
    prompt: Die neue Fassung ist leichter zu verstehen als das Original.
    labels: *agreement
  ease:
    prompt: Wie leicht war der Text zu verstehen?
    labels: {1: Sehr schwer, 2: Schwer, 3: Mittel, 4: Leicht, 5: Sehr leicht}

notes:
  hidden_text: Der Text verschwindet vor den Fragen, und Sie können ihn nicht noch einmal sehen.
  simplicity: Sagen Sie dann, welcher einfacher ist, also leichter zu verstehen für jemanden, dem das Lesen schwerfällt. Antworten Sie auch, wenn die Bedeutung verschieden ist. Wenn keiner leichter ist, wählen Sie „Gleich einfach“.
  first_simpler: Sagen Sie dann, ob der erste einfacher ist, also leichter zu verstehen für jemanden, dem das Lesen schwerfällt. Antworten Sie auch, wenn die Bedeutung verschieden ist. Wenn beide gleich einfach sind, antworten Sie „Nein“.
  grammaticality: Sagen Sie zuletzt, welche Sätze grammatisch korrekt sind. Achten Sie nur auf die Form, nicht auf die Bedeutung.
  ties: Wenn zwei gleich einfach sind, können Sie ihnen denselben Platz geben.
  no_ties: Jeder Eintrag braucht einen eigenen Platz. Wenn zwei gleich einfach wirken, folgen Sie Ihrem ersten Eindruck.
  rate_meaning: Achten Sie bei der Bedeutung darauf, ob die wichtigsten Fakten erhalten bleiben und nichts Falsches hinzukommt. Ein fehlendes Detail zählt wenig.
  rate_fluency: Achten Sie bei der Flüssigkeit nur auf die Grammatik der neuen Fassung und darauf, ob sie natürlich klingt.
  rate_simplicity: Denken Sie bei der Einfachheit an jemanden, dem das Lesen schwerfällt. Eine Fassung, die nichts ändert, ist nicht leichter.
  side_by_side: Eine Aufgabe kann mehrere Fassungen in beliebiger Reihenfolge enthalten. Bewerten Sie jede einzeln.

# For generated checks that must be rated complex. Each has a Zipf frequency under 2 in wordfreq.
rare_words: [Pusillanimität, Tergiversation, Obnubilation, Krepitation, Rekrudeszenz, Grandiloquenz, Zirkumlokution, Insuffizienzgefühl]

protocols:
  pairs:
    title: Zwei Sätze vergleichen
    instructions: |-
      Sie sehen jeweils zwei Sätze. Die zu vergleichenden Wörter sind markiert. Die Reihenfolge der Sätze hat keine Bedeutung.

      Sagen Sie zuerst, ob sie dasselbe bedeuten. Ein etwas anderer Ton spielt keine Rolle, andere Tatsachen schon.
    check_note: Manche Paare sind gleich, und manche Sätze ergeben wenig Sinn. Beantworten Sie diese wie alle anderen, ohne ein Problem zu melden.
    example:
      sentence: Wir müssen den Plan modifizieren.
      rewritten: Wir müssen den Plan ändern.
      expected: {meaning: yes, simplicity: simpler}
      feedback: Beide Sätze sagen dasselbe. Der Satz mit „ändern“ ist einfacher, weil mehr Menschen dieses Wort kennen als „modifizieren“.
    comprehension:
      - prompt: Wann bedeuten zwei Sätze dasselbe?
        options: [Wenn sie gleich lang sind, Wenn sie dieselben Tatsachen nennen, Wenn beide leicht zu lesen sind]
        answer: Wenn sie dieselben Tatsachen nennen
    practice:
      - sentence: Sie erwarben ein Haus am Fluss.
        rewritten: Sie kauften ein Haus am Fluss.
        expected: {meaning: yes, simplicity: simpler}
        feedback: „Erwarben“ und „kauften“ bedeuten dasselbe, und „kauften“ ist das einfachere Wort.
      - sentence: Der Arzt linderte den Schmerz.
        rewritten: Der Arzt verursachte den Schmerz.
        expected: {meaning: no}
        feedback: Schmerz lindern heißt, ihn zu verringern. Die beiden Sätze nennen also verschiedene Tatsachen.
  complexity:
    title: Ein Wort bewerten
    instructions: |-
      Sie sehen jeweils einen Satz, in dem ein Wort markiert ist. Sagen Sie, wie schwer dieses Wort in seinem Satz zu verstehen ist.

      Ein einfaches Wort kennen fast alle. An einem schweren Wort bleibt jemand hängen, dem das Lesen schwerfällt. Bewerten Sie nur das markierte Wort, nicht den ganzen Satz.
    check_note: Manche markierten Wörter sind sehr häufig, und manche passen nicht in ihren Satz. Bewerten Sie diese wie alle anderen, ohne ein Problem zu melden.
    example:
      sentence: Ihr Ruhm erwies sich als ephemer.
      target: ephemer
      expected: {complexity: complex}
      feedback: „Ephemer“ ist schwer. Das Wort ist selten, und viele müssten es nachschlagen.
    comprehension:
      - prompt: Was bewerten Sie?
        options: [Den ganzen Satz, Die Rechtschreibung, Das markierte Wort]
        answer: Das markierte Wort
    practice:
      - sentence: Die Vorladung wurde zu seinem Haus gebracht.
        target: Haus
        expected: {complexity: simple}
        feedback: Der Satz enthält ein schweres Wort, aber das markierte Wort „Haus“ ist einfach.
  difficulty:
    title: Ein Wort bewerten
    instructions: |-
      Sie sehen jeweils einen Text, in dem ein Wort oder ein Ausdruck markiert ist. Geben Sie an, wie schwer die Stelle in ihrem Zusammenhang zu verstehen ist.

      Ein sehr leichtes Wort ist sehr vertraut. Ein sehr schweres Wort haben Sie noch nie gesehen, oder es bleibt unklar. Bewerten Sie nur das markierte Wort, nicht den ganzen Text.
    check_note: Manche markierten Wörter sind sehr häufig, und manche passen nicht in ihren Satz. Bewerten Sie diese wie alle anderen, ohne ein Problem zu melden.
    example:
      sentence: Ihr Ruhm erwies sich als ephemer.
      target: ephemer
      expected: {difficulty: high}
      feedback: „Ephemer“ ist schwer. Das Wort ist selten, und viele müssten es nachschlagen.
    comprehension:
      - prompt: Was bewerten Sie?
        options: [Den ganzen Satz, Die Rechtschreibung, Das markierte Wort]
        answer: Das markierte Wort
    practice:
      - sentence: Die Vorladung wurde zu seinem Haus gebracht.
        target: Haus
        expected: {difficulty: low}
        feedback: Der Satz enthält ein schweres Wort, aber das markierte Wort „Haus“ ist einfach.
  validation:
    title: Einen Ersatz prüfen
    instructions: |-
      Sie sehen einen Satz mit einem markierten Wort und ein Wort, das es ersetzen könnte. Nehmen Sie es an, wenn der Satz seine Bedeutung behält.

      Ein etwas allgemeineres oder genaueres Wort ist in Ordnung, wenn es passt, ebenso ein mehr oder weniger förmliches. Es muss nicht einfacher sein. Kleine Änderungen an Nachbarwörtern, etwa „der“ zu „die“, spielen keine Rolle.
    check_note: Wenn das Wort dasselbe ist wie das markierte, nehmen Sie es an. Wenn es keinen Sinn ergibt, lehnen Sie es ab. Beides müssen Sie nicht melden.
    example:
      sentence: Sie saßen auf der Bank im Park.
      target: Bank
      candidates: [Sparkasse]
      expected: {validity: no}
      feedback: Lehnen Sie es ab. Eine Bank kann eine Sparkasse sein, aber hier ist sie ein Sitzplatz. „Sitzbank“ würde angenommen.
    comprehension:
      - prompt: Wann sollen Sie ein Wort annehmen?
        options: [Wenn es kürzer ist, Wenn der Satz seine Bedeutung behält, Wenn es häufiger ist]
        answer: Wenn der Satz seine Bedeutung behält
    practice:
      - sentence: Wir brauchen Hilfe bei der Arbeit.
        target: Hilfe
        candidates: [Unterstützung]
        expected: {validity: yes}
        feedback: „Unterstützung“ ist schwerer als „Hilfe“, aber die Bedeutung bleibt gleich. Deshalb wird es angenommen.
  ranking:
    title: Wörter ordnen
    instructions: |-
      Sie sehen einen Satz und einige Wörter für die markierte Stelle. Setzen Sie das einfachste nach oben und das schwerste nach unten.

      Ein Wort ist einfacher, wenn jemand, dem das Lesen schwerfällt, es leichter versteht. Die Liste beginnt in zufälliger Reihenfolge.
    example:
      sentence: Sie wohnen in einem riesigen Haus.
      target: riesigen
      candidates: [großen, enormen, gargantuesken]
      feedback: „Großen“ steht oben, weil alle das Wort kennen. Dann folgt „enormen“, und das seltene „gargantuesken“ steht unten.
    comprehension:
      - prompt: Was steht oben in der Liste?
        options: [Das Schwerste, Das Längste, Das Einfachste]
        answer: Das Einfachste
    practice:
      - sentence: Die Kinder waren froh über den Besuch.
        target: froh
        candidates: [glücklich, entzückt, enthusiasmiert]
        feedback: „Glücklich“ ist am einfachsten, dann folgt „entzückt“. „Enthusiasmiert“ ist am schwersten.
    whole_sentences:
      title: Sätze ordnen
      instructions: |-
        Sie sehen mehrere Fassungen eines Satzes, deren Unterschiede markiert sind. Setzen Sie die einfachste nach oben und die schwerste nach unten.

        Ein Satz ist einfacher, wenn jemand, dem das Lesen schwerfällt, ihn leichter versteht. Die Liste beginnt in zufälliger Reihenfolge.
      example:
        sentence: Sie kauften ein großes Haus.
        candidates: [Sie kauften ein großes Haus., Sie erwarben ein großes Haus., Sie erwarben ein gargantueskes Haus.]
        feedback: Der Satz mit „kauften“ und „großes“ steht oben. Der mit „erwarben“ und „gargantueskes“ steht unten.
      practice:
        - sentence: Wir ändern den Plan oft.
          candidates: [Wir ändern den Plan oft., Wir modifizieren den Plan oft., Wir modifizieren den Plan frequent.]
          feedback: Der Satz mit „ändern“ und „oft“ ist am einfachsten, der mit „modifizieren“ und „frequent“ am schwersten.
  suggestion:
    title: Ein einfacheres Wort vorschlagen
    instructions: |-
      Sie sehen einen Satz mit einem markierten Wort. Schreiben Sie ein einfacheres Wort, das an seiner Stelle stehen kann und die Bedeutung erhält.

      Schreiben Sie es in der Form, die in den Satz passt. Verwenden Sie nur dann mehrere Wörter, wenn ein einzelnes nicht reicht. Wenn Ihnen nichts Einfacheres einfällt, schreiben Sie das markierte Wort ab.
    example:
      sentence: Sie erwarb zwei Karten.
      target: erwarb
      expected: {suggestion: [kaufte, holte]}
      feedback: „Kaufte“ ist eine gute Antwort. Es ist einfacher, erhält die Bedeutung und steht wie „erwarb“ in der Vergangenheit.
    comprehension:
      - prompt: Was sollen Sie schreiben?
        options: [Ein einfacheres Wort mit derselben Bedeutung, Das Gegenteil des Wortes, Den ganzen Satz]
        answer: Ein einfacheres Wort mit derselben Bedeutung
    practice:
      - sentence: Wir müssen den Text modifizieren.
        target: modifizieren
        expected: {suggestion: [ändern, verändern]}
        feedback: „Ändern“ und „verändern“ passen beide, und beide sind einfacher.
  rating:
    title: Eine neue Fassung bewerten
    instructions: Sie sehen einen Originaltext und eine neue Fassung. Lesen Sie beide und bewerten Sie dann die neue Fassung. Beantworten Sie jede Frage für sich.
    check_note: Manche Fassungen sind mit dem Original identisch, und manche Texte ergeben keinen Sinn. Bewerten Sie diese wie alle anderen, ohne ein Problem zu melden.
    example:
      sentence: Das Konzert nimmt um acht seinen Anfang.
      rewritten: Das Konzert beginnt um acht.
      expected: {meaning: high, fluency: high, simplicity: high}
      feedback: Diese Fassung verdient hohe Bewertungen. Sie sagt dasselbe, klingt natürlich und verwendet ein gängigeres Wort.
    comprehension:
      - prompt: Was werden Sie bewerten?
        options: [Das Original, Das Thema, Die neue Fassung]
        answer: Die neue Fassung
    practice:
      - sentence: Die Ärztin linderte den Schmerz.
        rewritten: Die Ärztin verursachte den Schmerz.
        expected: {meaning: low}
        feedback: Die neue Fassung sagt etwas anderes, daher erhält ihre Bedeutung eine niedrige Bewertung.
      - sentence: Sie erwarben ein Haus am Fluss.
        rewritten: Sie gekauft Haus einen Fluss am.
        expected: {fluency: low}
        feedback: Die neue Fassung hat mehrere Grammatikfehler, daher erhält ihre Flüssigkeit eine niedrige Bewertung.
      - sentence: Die Kommune untersagte die Nutzung von Kraftfahrzeugen.
        rewritten: Die Stadt hat Autos verboten.
        expected: {simplicity: high}
        feedback: Die neue Fassung ist kürzer und verwendet gängige Wörter, daher erhält ihre Einfachheit eine hohe Bewertung.
  reading:
    title: Einen Text lesen
    instructions: |-
      Sie lesen jeweils einen Text. Lesen Sie in Ihrem Tempo und drücken Sie die Schaltfläche, sobald Sie fertig sind. Wir messen die Zeit, aber es ist kein Wettlauf.

      Beantworten Sie dann einige Fragen zum Text und sagen Sie, wie leicht er war. Wenn Sie unsicher sind, wählen Sie die wahrscheinlichste Antwort. Wir prüfen die Texte, nicht Sie.
    example:
      sentence: Die Bibliothek schließt freitags früh.
      expected: {ease: 1-5}
      feedback: "Eine Frage zu diesem Text könnte lauten: „An welchem Tag schließt die Bibliothek früh?“"
    comprehension:
      - prompt: Was tun Sie, wenn Sie einen Text gelesen haben?
        options: [Warten, Die Schaltfläche drücken, Die Seite schließen]
        answer: Die Schaltfläche drücken
    practice:
      - sentence: Der Bus hält vor der Schule.
        expected: {ease: 1-5}
        feedback: "Jede Bewertung ist in Ordnung: Es ist Ihre Meinung. Zu den nächsten Texten gibt es auch Fragen zum Inhalt."

page:
  before: Bevor Sie beginnen
  consent: Ich stimme der Teilnahme zu
  decline: Ich stimme nicht zu
  background: Über Sie
  optional: freiwillig
  continue: Weiter
  instructions: Anleitung
  example: Ein Beispiel
  comprehension: Prüfen Sie, ob Sie alles verstanden haben
  comprehension_hint: Sie haben zwei Versuche.
  comprehension_wrong: Das war nicht richtig. Lesen Sie die Anleitung noch einmal. Sie haben noch einen Versuch.
  missing: Einige Fragen sind noch nicht beantwortet.
  required: Beantworten Sie diese Frage.
  start: Beginnen
  back: Zurück
  first: Erster Satz
  second: Zweiter Satz
  source: Original
  output: Neue Fassung
  unrated: Noch nicht bewertet
  scale_keys: Drücken Sie eine Zahl, um eine Frage zu beantworten und zur nächsten zu gehen.
  ranking_hint: Ziehen Sie jeden Eintrag an seiner Nummer oder nutzen Sie die Pfeile.
  ties_hint: Mit = erhält er denselben Platz wie der Eintrag darüber.
  ranking_keys: Mit der Tastatur wählen Sie einen Eintrag mit Tab und verschieben ihn mit den Pfeiltasten nach oben und unten.
  untouched: Sie haben nichts verschoben. Ändern Sie die Reihenfolge oder bestätigen Sie sie.
  confirm: Diese Reihenfolge ist meine Antwort
  shortcuts: Antwort mit ihrer Taste wählen und mit Enter weitergehen
  flag: Ein Problem mit dieser Aufgabe melden
  flag_prompt: Was stimmt damit nicht?
  flag_send: Melden und weiter
  all_answered: Sie haben alle Aufgaben beantwortet
  all_answered_text: Sie können noch zurückgehen und eine Antwort ändern. Schließen Sie ab, sobald alles gespeichert ist.
  finish: Abschließen
  no_script: Diese Seite braucht JavaScript. Schalten Sie es ein und laden Sie die Seite neu.
  withdraw: Teilnahme an dieser Studie widerrufen
  withdraw_text: Damit werden alle Ihre Antworten gelöscht, und Sie können nicht noch einmal teilnehmen. Für eine Pause schließen Sie die Seite und öffnen Ihren Link später wieder.
  withdraw_confirm: Widerrufen und meine Antworten löschen
  code: Ihr Abschlusscode
  return: Zurück zu Prolific
  finished: Vielen Dank
  finished_text: Alle Ihre Antworten sind gespeichert. Sie haben die Studie abgeschlossen.
  already_finished: Sie haben bereits abgeschlossen
  already_finished_text: Antworten und Änderungen nach dem Abschließen werden nicht gespeichert. Ihre früheren Antworten bleiben erhalten.
  no_consent: Sie nehmen nicht teil
  no_consent_text: Wir haben nichts über Sie gespeichert. Danke für Ihre Zeit.
  screened_out: Sie können nicht fortfahren
  screened_out_text: Ihre Antworten zur Anleitung waren nicht die, die diese Studie braucht. Danke für Ihre Zeit.
  withdrawn: Sie haben Ihre Teilnahme widerrufen
  withdrawn_text: Ihre Antworten wurden gelöscht, und dieser Link funktioniert für Sie nicht mehr.
  full: Diese Studie ist voll
  full_text: Im Moment ist kein Platz frei. Es kann einer frei werden; versuchen Sie Ihren Link später noch einmal.
  paused: Diese Studie ist unterbrochen
  paused_text: Öffnen Sie Ihren Link später wieder, um fortzufahren.
  closed: Diese Studie ist beendet
  closed_text: Es gibt keine Aufgaben mehr. Danke für Ihr Interesse.
  no_participant: Öffnen Sie diese Studie über Prolific
  no_participant_text: Der Link enthält Ihre Prolific-ID nicht. Gehen Sie zurück zu Prolific und öffnen Sie die Studie dort.
  not_found: Dieser Link funktioniert nicht
  not_found_text: Prüfen Sie, ob Sie ihn ganz kopiert haben. Wenn ja, bitten Sie die Person, die ihn geschickt hat, um einen neuen.
  form_expired: Diese Seite ist abgelaufen
  form_expired_text: Ihr letzter Schritt wurde nicht gespeichert. Erlauben Sie Cookies für diese Website und öffnen Sie die Studie erneut.
  bad_request: Das hat nicht funktioniert
  bad_request_text: Ihr letzter Schritt wurde nicht gespeichert. Öffnen Sie die Studie erneut und wiederholen Sie ihn.
  server_error: Bei uns ist ein Fehler aufgetreten
  server_error_text: Die bereits gespeicherten Antworten sind sicher. Versuchen Sie es gleich noch einmal.
  retry: Studie erneut öffnen
  display: Texteinstellungen
  text_size: Schriftgröße
  spacing: Abstände
  contrast: Kontrast
  normal: Normal
  wide: Weit
  wider: Weiter
  high: Hoch
  cream: Cremefarbener Hintergrund
  dark: Dunkler Hintergrund
  display_note: Diese Einstellungen werden mit Ihren Antworten gespeichert.
  read_aloud: Vorlesen
  stop_reading: Vorlesen beenden
  ready: Machen Sie jetzt eine Pause, wenn Sie möchten. Die Zeit läuft, sobald der Text erscheint.
  show_text: Text anzeigen
  finished_reading: Ich habe fertig gelesen
script:
  task: Aufgabe {number} von {total}
  practice: Übung {number} von {total}
  next: Weiter
  check: Meine Antwort prüfen
  right: Das ist richtig.
  wrong: Nicht ganz.
  saved: Alle Antworten gespeichert
  saving: Wird gespeichert…
  unsaved: "Noch nicht gespeichert: {count}. Bleibt auf diesem Gerät, bis die Verbindung wieder da ist."
  fragile: "Noch nicht gespeichert: {count}. Lassen Sie diese Seite offen, bis die Verbindung wieder da ist."
  loading: Warten auf die Verbindung
  refused: Diese Antwort konnte nicht gespeichert werden. Bitte geben Sie sie noch einmal.
  edited: Änderung noch nicht gespeichert
  rejected: Eine Antwort wurde nicht gespeichert
  change_refused: Ihre Änderung konnte nicht gespeichert werden. Ihre frühere Antwort, die Sie hier sehen, bleibt erhalten.
  withdrawal_failed: Wir konnten Ihren Widerruf nicht bestätigen; Ihre Antworten sind vielleicht noch gespeichert. Prüfen Sie Ihre Verbindung und versuchen Sie es erneut. Wenn das nicht hilft, laden Sie zuerst die Seite neu.
  up: „{word}“ nach oben schieben
  down: „{word}“ nach unten schieben
  tie: „{word}“ mit dem Eintrag darüber gleichstellen
  moved: „{word}“ ist auf Platz {rank} von {total}.
  tied: „{word}“ teilt sich mit „{other}“ Platz {rank} von {total}.
