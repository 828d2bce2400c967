# Model-written. Have a native speaker read it before a study.
consent: |-
  Questa ricerca studia come rendere i testi più facili da leggere. Leggerai frasi brevi e risponderai ad alcune domande.

  Registriamo le tue risposte e il tempo che richiede ciascuna. Potranno essere pubblicate a scopo di ricerca con un codice, mai con il tuo nome.

  La partecipazione è volontaria. Puoi fermarti in qualsiasi momento e puoi ritirarti, cancellando così le tue risposte.

questions:
  meaning:
    prompt: Le due frasi hanno lo stesso significato?
    labels: {yes: Sì, no: No}
  simplicity:
    prompt: Quale frase è più semplice?
    labels: {first: La prima, second: La seconda, equal: Ugualmente semplici}
  first_simpler:
    prompt: La prima frase è più semplice della seconda?
    labels: {yes: Sì, no: No}
  grammaticality:
    prompt: Quali frasi sono grammaticalmente corrette?
    labels: {both: Entrambe, first: Solo la prima, second: Solo la seconda, neither: Nessuna}
  complexity:
    prompt: Quanto è difficile la parola evidenziata?
    labels: {simple: Semplice, neither: Né semplice né complessa, complex: Complessa}
  validity:
    prompt: Questa parola può sostituire quella evidenziata?
    labels: {yes: Accetta, no: Rifiuta}
  ranking:
    prompt: Metti in ordine le opzioni, con la più semplice in alto.
    ends: [Più semplice, Più difficile]
  suggestion:
    prompt: Scrivi una parola più semplice che possa sostituire quella evidenziata.
  difficulty:
    prompt: Quanto è difficile capire la parola evidenziata?
    labels: {1: Molto facile, 2: Facile, 3: Neutra, 4: Difficile, 5: Molto difficile}
  rate_meaning:
    prompt: La nuova versione mantiene il significato dell’originale.
    labels: &agreement {1: Per niente d’accordo, 2: Non d’accordo, 3: Neutrale, 4: D’accordo, 5: Del tutto d’accordo}
  rate_fluency:
    prompt: La nuova versione è scorrevole e grammaticale.
    labels: *agreement
  rate_simplicity:
    prompt: La nuova versione è più facile da capire dell’originale.
    labels: *agreement
  ease:
    prompt: Quanto è stato facile capire il testo?
    labels: {1: Molto difficile, 2: Difficile, 3: Neutro, 4: Facile, 5: Molto facile}

notes:
  hidden_text: Il testo scompare prima delle domande e non potrai rivederlo.
  simplicity: Poi indica quale è più semplice, cioè più facile da capire per chi fa fatica a leggere. Rispondi anche se il significato è diverso. Se nessuna è più facile, scegli «Ugualmente semplici».
  first_simpler: Poi indica se la prima è più semplice, cioè più facile da capire per chi fa fatica a leggere. Rispondi anche se il significato è diverso. Se sono ugualmente semplici, rispondi «No».
  grammaticality: Infine indica quali frasi sono grammaticalmente corrette. Guarda solo la forma, non il significato.
  ties: Se due sono ugualmente semplici, puoi metterle nella stessa posizione.
  no_ties: Ognuna deve avere una posizione propria. Se due sembrano ugualmente semplici, segui la tua prima impressione.
  rate_meaning: Per il significato, controlla che i fatti principali restino e che non sia aggiunto nulla di falso. Omettere un dettaglio conta poco.
  rate_fluency: Per la scorrevolezza, guarda solo la grammatica della nuova versione e se suona naturale.
  rate_simplicity: Per la semplicità, pensa a una persona che fa fatica a leggere. Una versione che non cambia nulla non è più facile.
  side_by_side: Un compito può avere più versioni, senza un ordine preciso. Valutale una per una.

# For generated checks that must be rated complex. Each has a Zipf frequency under 2 in wordfreq.
rare_words: [sesquipedale, pusillanimità, tergiversazione, obnubilazione, crepitazione, magniloquenza, circonlocuzione, resipiscenza]

protocols:
  pairs:
    title: Confronta due frasi
    instructions: |-
      Vedrai due frasi alla volta. Le parole da confrontare sono evidenziate. Le frasi non seguono un ordine particolare.

      Per prima cosa indica se hanno lo stesso significato. Un piccolo cambiamento di tono non conta; un cambiamento nei fatti sì.
    check_note: Alcune coppie sono identiche e alcune frasi hanno poco senso. Rispondi come per tutte le altre, senza segnalare un problema.
    example:
      sentence: Il concerto principia alle otto.
      rewritten: Il concerto inizia alle otto.
      expected: {meaning: yes, simplicity: simpler}
      feedback: Le due frasi dicono la stessa cosa. Quella con «inizia» è più semplice, perché questa parola è più conosciuta di «principia».
    comprehension:
      - prompt: Quando due frasi hanno lo stesso significato?
        options: [Quando sono lunghe uguali, Quando riportano gli stessi fatti, Quando sono entrambe facili da leggere]
        answer: Quando riportano gli stessi fatti
    practice:
      - sentence: Hanno acquistato una casa vicino al fiume.
        rewritten: Hanno comprato una casa vicino al fiume.
        expected: {meaning: yes, simplicity: simpler}
        feedback: «Acquistato» e «comprato» hanno lo stesso significato, e «comprato» è la parola più semplice.
      - sentence: Il medico ha lenito il dolore.
        rewritten: Il medico ha causato il dolore.
        expected: {meaning: no}
        feedback: Lenire il dolore vuol dire ridurlo, quindi le due frasi riportano fatti diversi.
  complexity:
    title: Valuta una parola
    instructions: |-
      Vedrai una frase alla volta, con una parola evidenziata. Indica quanto è difficile capire quella parola nella sua frase.

      Una parola semplice è conosciuta da quasi tutti. Una parola complessa bloccherebbe chi fa fatica a leggere. Valuta solo la parola evidenziata, non tutta la frase.
    check_note: Alcune parole evidenziate sono molto comuni e altre non si adattano alla frase. Valutale come tutte le altre, senza segnalare un problema.
    example:
      sentence: La sua fama si rivelò effimera.
      target: effimera
      expected: {complexity: complex}
      feedback: «Effimera» è complessa. È una parola rara e molti lettori dovrebbero cercarla nel dizionario.
    comprehension:
      - prompt: Che cosa valuterai?
        options: [Tutta la frase, L’ortografia, La parola evidenziata]
        answer: La parola evidenziata
    practice:
      - sentence: L’ingiunzione fu recapitata a casa sua.
        target: casa
        expected: {complexity: simple}
        feedback: La frase contiene parole difficili, ma quella evidenziata, «casa», è semplice.
  difficulty:
    title: Valuta una parola
    instructions: |-
      Vedrai un testo alla volta, con una parola o un’espressione evidenziata. Indica quanto è difficile capirla nel suo contesto.

      Una parola molto facile è molto familiare. Una parola molto difficile è una che non hai mai visto o che resta poco chiara. Valuta solo la parola evidenziata, non tutto il testo.
    check_note: Alcune parole evidenziate sono molto comuni e altre non si adattano alla frase. Valutale come tutte le altre, senza segnalare un problema.
    example:
      sentence: La sua fama si rivelò effimera.
      target: effimera
      expected: {difficulty: high}
      feedback: «Effimera» è complessa. È una parola rara e molti lettori dovrebbero cercarla nel dizionario.
    comprehension:
      - prompt: Che cosa valuterai?
        options: [Tutta la frase, L’ortografia, La parola evidenziata]
        answer: La parola evidenziata
    practice:
      - sentence: L’ingiunzione fu recapitata a casa sua.
        target: casa
        expected: {difficulty: low}
        feedback: La frase contiene parole difficili, ma quella evidenziata, «casa», è semplice.
  validation:
    title: Verifica una sostituzione
    instructions: |-
      Vedrai una frase con una parola evidenziata e una parola che potrebbe sostituirla. Accettala se la frase mantiene il suo significato.

      Va bene una parola un po’ più generale o più specifica, se si adatta alla frase, e anche una più o meno formale. Non deve essere per forza più semplice. Ignora i piccoli cambiamenti necessari nelle parole vicine, come da «il» a «lo».
    check_note: Se la parola è uguale a quella evidenziata, accettala. Se non ha senso, rifiutala. Nessuno dei due casi è un problema da segnalare.
    example:
      sentence: Abitano al terzo piano del palazzo.
      target: piano
      candidates: [progetto]
      expected: {validity: no}
      feedback: Rifiutala. Un piano può essere un progetto, ma qui è una parte del palazzo. «Livello» sarebbe accettata.
    comprehension:
      - prompt: Quando devi accettare una parola?
        options: [Quando è più corta, Quando la frase mantiene il suo significato, Quando è più comune]
        answer: Quando la frase mantiene il suo significato
    practice:
      - sentence: Ci serve aiuto per finire il lavoro.
        target: aiuto
        candidates: [assistenza]
        expected: {validity: yes}
        feedback: «Assistenza» è più difficile di «aiuto», ma il significato non cambia, quindi si accetta.
  ranking:
    title: Ordina le parole
    instructions: |-
      Vedrai una frase e alcune parole per il punto evidenziato. Metti la più semplice in alto e la più difficile in basso.

      Una parola è più semplice se chi fa fatica a leggere la capisce più facilmente. All’inizio l’elenco è in ordine casuale.
    example:
      sentence: Vivono in una casa immensa.
      target: immensa
      candidates: [grande, enorme, mastodontica]
      feedback: «Grande» va in alto, perché la conoscono tutti. Poi viene «enorme», e la rara «mastodontica» va in basso.
    comprehension:
      - prompt: Che cosa va in cima all’elenco?
        options: [La più difficile, La più lunga, La più semplice]
        answer: La più semplice
    practice:
      - sentence: I bambini erano contenti di vederla.
        target: contenti
        candidates: [felici, lieti, giubilanti]
        feedback: «Felici» è la più semplice, poi viene «lieti». «Giubilanti» è la più difficile.
    whole_sentences:
      title: Ordina le frasi
      instructions: |-
        Vedrai più versioni di una frase, con le differenze evidenziate. Metti la più semplice in alto e la più difficile in basso.

        Una frase è più semplice se chi fa fatica a leggere la capisce più facilmente. All’inizio l’elenco è in ordine casuale.
      example:
        sentence: Hanno comprato una casa grande.
        candidates: [Hanno comprato una casa grande., Hanno acquistato una casa grande., Hanno acquistato una casa mastodontica.]
        feedback: La frase con «comprato» e «grande» va in alto. Quella con «acquistato» e «mastodontica» va in basso.
      practice:
        - sentence: Lo spettacolo inizia presto.
          candidates: [Lo spettacolo inizia presto., Lo spettacolo principia presto., Lo spettacolo principia imminentemente.]
          feedback: «Inizia presto» è la più semplice e «principia imminentemente» la più difficile.
  suggestion:
    title: Suggerisci una parola più semplice
    instructions: |-
      Vedrai una frase con una parola evidenziata. Scrivi una parola più semplice che possa prenderne il posto mantenendo il significato.

      Scrivila nella forma adatta alla frase. Usa una breve espressione solo se una parola sola non basta. Se non ti viene in mente niente di più semplice, riscrivi la parola evidenziata.
    example:
      sentence: Ha acquistato due biglietti.
      target: acquistato
      expected: {suggestion: [comprato, preso]}
      feedback: «Comprato» è una buona risposta. È più semplice, mantiene il significato ed è un participio passato, come «acquistato».
    comprehension:
      - prompt: Che cosa devi scrivere?
        options: [Una parola più semplice con lo stesso significato, Il contrario della parola, Tutta la frase]
        answer: Una parola più semplice con lo stesso significato
    practice:
      - sentence: La lezione principia alle nove.
        target: principia
        expected: {suggestion: [inizia, comincia]}
        feedback: «Inizia» e «comincia» vanno bene entrambe, e sono più semplici.
  rating:
    title: Valuta una nuova versione
    instructions: Vedrai un testo originale e una nuova versione. Leggili entrambi, poi valuta la nuova versione. Rispondi a ogni domanda separatamente.
    check_note: Alcune versioni sono identiche all’originale e alcuni testi non hanno senso. Valutali come gli altri, senza segnalare un problema.
    example:
      sentence: Il concerto avrà inizio alle otto.
      rewritten: Il concerto comincia alle otto.
      expected: {meaning: high, fluency: high, simplicity: high}
      feedback: Questa versione merita voti alti. Dice la stessa cosa, suona naturale e usa una parola più comune.
    comprehension:
      - prompt: Che cosa valuterai?
        options: [L’originale, L’argomento, La nuova versione]
        answer: La nuova versione
    practice:
      - sentence: Il medico ha alleviato il dolore.
        rewritten: Il medico ha causato il dolore.
        expected: {meaning: low}
        feedback: La nuova versione dice un’altra cosa, quindi il significato riceve un voto basso.
      - sentence: Hanno acquistato una casa vicino al fiume.
        rewritten: Loro comprare casa un fiume al vicino.
        expected: {fluency: low}
        feedback: La nuova versione ha diversi errori di grammatica, quindi la scorrevolezza riceve un voto basso.
      - sentence: La municipalità ha interdetto l’utilizzo dei veicoli.
        rewritten: Il comune ha vietato le auto.
        expected: {simplicity: high}
        feedback: La nuova versione è più breve e usa parole comuni, quindi la semplicità riceve un voto alto.
  reading:
    title: Leggi un testo
    instructions: |-
      Leggerai un testo alla volta. Leggi al tuo ritmo e premi il pulsante appena hai finito. Misuriamo il tempo, ma non è una gara.

      Poi rispondi ad alcune domande sul testo e indica quanto è stato facile. Se hai dubbi, scegli la risposta più probabile. Valutiamo i testi, non te.
    example:
      sentence: La biblioteca chiude presto il venerdì.
      expected: {ease: 1-5}
      feedback: "Una domanda su questo testo potrebbe essere: «In quale giorno la biblioteca chiude presto?»"
    comprehension:
      - prompt: Che cosa devi fare dopo aver letto un testo?
        options: [Aspettare, Premere il pulsante, Chiudere la pagina]
        answer: Premere il pulsante
    practice:
      - sentence: L’autobus si ferma davanti alla scuola.
        expected: {ease: 1-5}
        feedback: "Ogni valutazione va bene: è la tua opinione. I prossimi testi hanno anche domande sul contenuto."

page:
  before: Prima di iniziare
  consent: Accetto di partecipare
  decline: Non accetto
  background: Su di te
  optional: facoltativo
  continue: Continua
  instructions: Istruzioni
  example: Un esempio
  comprehension: Verifica di aver capito
  comprehension_hint: Hai due tentativi.
  comprehension_wrong: La risposta non è giusta. Rileggi le istruzioni. Hai ancora un tentativo.
  missing: Alcune domande sono ancora senza risposta.
  required: Rispondi a questa domanda.
  start: Inizia
  back: Indietro
  first: Prima frase
  second: Seconda frase
  source: Originale
  output: Nuova versione
  unrated: Nessun voto
  scale_keys: Premi un numero per rispondere a una domanda e passare alla successiva.
  ranking_hint: Trascina ogni opzione dal suo numero, oppure usa i pulsanti con le frecce.
  ties_hint: Il pulsante = la mette a pari merito con quella sopra.
  ranking_keys: Con la tastiera, raggiungi un’opzione con Tab e spostala con le frecce su e giù.
  untouched: Non hai spostato nulla. Cambia l’ordine oppure confermalo.
  confirm: Questo ordine è la mia risposta
  shortcuts: Scegli una risposta con il suo tasto e prosegui con Invio
  flag: Segnala un problema in questo compito
  flag_prompt: Qual è il problema?
  flag_send: Segnala e prosegui
  all_answered: Hai risposto a tutti i compiti
  all_answered_text: Puoi ancora tornare indietro e cambiare una risposta. Termina quando è tutto salvato.
  finish: Termina
  no_script: Questa pagina richiede JavaScript. Attivalo e ricarica la pagina.
  withdraw: Ritirati da questo studio
  withdraw_text: Tutte le tue risposte saranno cancellate e non potrai partecipare di nuovo. Se vuoi solo fare una pausa, chiudi la pagina e riapri il tuo link più tardi.
  withdraw_confirm: Ritirami e cancella le mie risposte
  code: Il tuo codice di completamento
  return: Torna a Prolific
  finished: Grazie
  finished_text: Tutte le tue risposte sono salvate. Hai terminato lo studio.
  already_finished: Hai già terminato
  already_finished_text: Le risposte e le modifiche fatte dopo aver premuto Termina non vengono salvate. Le risposte precedenti restano.
  no_consent: Non partecipi allo studio
  no_consent_text: Non abbiamo salvato nulla su di te. Grazie per il tuo tempo.
  screened_out: Non puoi continuare
  screened_out_text: Le tue risposte sulle istruzioni non sono quelle richieste da questo studio. Grazie per il tuo tempo.
  withdrawn: Hai lasciato lo studio
  withdrawn_text: Le tue risposte sono state cancellate e questo link non funziona più per te.
  full: Questo studio è al completo
  full_text: Al momento non ci sono posti liberi. Potrebbe liberarsene uno, quindi riprova il tuo link più tardi.
  paused: Questo studio è in pausa
  paused_text: Riapri il tuo link più tardi per continuare.
  closed: Questo studio è chiuso
  closed_text: Non ci sono altri compiti. Grazie per il tuo interesse.
  no_participant: Apri questo studio da Prolific
  no_participant_text: Il link non contiene il tuo ID Prolific. Torna su Prolific e apri lo studio da lì.
  not_found: Questo link non funziona
  not_found_text: Controlla di averlo copiato per intero. Se è così, chiedine uno nuovo a chi te lo ha inviato.
  form_expired: La pagina è scaduta
  form_expired_text: Il tuo ultimo passaggio non è stato registrato. Consenti i cookie per questo sito, poi riapri lo studio.
  bad_request: Non ha funzionato
  bad_request_text: Il tuo ultimo passaggio non è stato registrato. Riapri lo studio e ripetilo.
  server_error: Si è verificato un errore da parte nostra
  server_error_text: Le risposte già salvate sono al sicuro. Riprova tra poco.
  retry: Riapri lo studio
  display: Impostazioni del testo
  text_size: Dimensione del testo
  spacing: Spaziatura
  contrast: Contrasto
  normal: Normale
  wide: Ampia
  wider: Più ampia
  high: Alto
  cream: Sfondo crema
  dark: Sfondo scuro
  display_note: Queste impostazioni sono salvate con le tue risposte.
  read_aloud: Leggi ad alta voce
  stop_reading: Ferma la voce
  ready: Fai una pausa ora, se ti serve. Il tempo parte quando appare il testo.
  show_text: Mostra il testo
  finished_reading: Ho finito di leggere
script:
  task: Compito {number} di {total}
  practice: Prova {number} di {total}
  next: Avanti
  check: Controlla la mia risposta
  right: È giusto.
  wrong: Non proprio.
  saved: Tutte le risposte sono salvate
  saving: Salvataggio…
  unsaved: "Ancora da salvare: {count}. Restano su questo dispositivo finché non torna la connessione."
  fragile: "Ancora da salvare: {count}. Tieni aperta questa pagina finché non torna la connessione."
  loading: In attesa della connessione
  refused: Non è stato possibile salvare la risposta. Rispondi di nuovo.
  edited: Modifica non ancora salvata
  rejected: Una risposta non è stata salvata
  change_refused: Non è stato possibile salvare la modifica. Resta la risposta precedente, mostrata qui.
  withdrawal_failed: Non abbiamo potuto confermare il tuo ritiro, quindi le tue risposte potrebbero essere ancora salvate. Controlla la connessione e riprova. Se non funziona, ricarica prima la pagina.
  up: Sposta «{word}» in alto
  down: Sposta «{word}» in basso
  tie: Metti «{word}» a pari merito con l’opzione sopra
  moved: «{word}» è in posizione {rank} su {total}.
  tied: «{word}» è a pari merito con «{other}» in posizione {rank} su {total}.
