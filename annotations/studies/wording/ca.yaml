# Model-written. Have a native speaker read it before a study.
consent: |-
  Aquesta recerca estudia com fer que els textos siguin més fàcils de llegir. Llegiràs frases curtes i respondràs preguntes sobre aquestes frases.

  Enregistrem les teves respostes i el temps que hi dediques. Es poden publicar per a la recerca amb un codi, mai amb el teu nom.

  La participació és voluntària. Pots parar en qualsevol moment i et pots retirar, cosa que esborra les teves respostes.

questions:
  meaning:
    prompt: Les dues frases volen dir el mateix?
    labels: {yes: Sí, no: No}
  simplicity:
    prompt: Quina frase és més senzilla?
    labels: {first: La primera, second: La segona, equal: Igual de senzilles}
  first_simpler:
    prompt: La primera frase és més senzilla que la segona?
    labels: {yes: Sí, no: No}
  grammaticality:
    prompt: Quines frases són gramaticalment correctes?
    labels: {both: Totes dues, first: Només la primera, second: Només la segona, neither: Cap}
  complexity:
    prompt: Com és de difícil la paraula marcada?
    labels: {simple: Senzilla, neither: Ni senzilla ni complexa, complex: Complexa}
  validity:
    prompt: Aquesta paraula pot substituir la marcada?
    labels: {yes: Accepta, no: Rebutja}
  ranking:
    prompt: Ordena les opcions, amb la més senzilla a dalt.
    ends: [Més senzilla, Més difícil]
  suggestion:
    prompt: Escriu una paraula més senzilla que pugui substituir la marcada.
  difficulty:
    prompt: Quant costa d’entendre la paraula marcada?
    labels: {1: Molt fàcil, 2: Fàcil, 3: Neutral, 4: Difícil, 5: Molt difícil}
  rate_meaning:
    prompt: La nova versió conserva el significat de l’original.
    labels: &agreement {1: Gens d’acord, 2: Poc d’acord, 3: Neutral, 4: D’acord, 5: Molt d’acord}
  rate_fluency:
    prompt: La nova versió és fluida i gramatical.
    labels: *agreement
  rate_simplicity:
    prompt: La nova versió és més fàcil d’entendre que l’original.
    labels: *agreement
  ease:
    prompt: Ha estat fàcil entendre el text?
    labels: {1: Molt difícil, 2: Difícil, 3: Neutre, 4: Fàcil, 5: Molt fàcil}

notes:
  hidden_text: El text desapareix abans de les preguntes i no el podràs tornar a veure.
  simplicity: Després, digues quina és més senzilla, és a dir, més fàcil d’entendre per a algú a qui li costa llegir. Respon encara que el significat sigui diferent. Si cap no és més fàcil, tria «Igual de senzilles».
  first_simpler: Després, digues si la primera és més senzilla, és a dir, més fàcil d’entendre per a algú a qui li costa llegir. Respon encara que el significat sigui diferent. Si són igual de senzilles, respon «No».
  grammaticality: Finalment, digues quines frases són gramaticalment correctes. Fixa’t només en la forma, no en el significat.
  ties: Si dues són igual de senzilles, les pots posar a la mateixa posició.
  no_ties: Cadascuna necessita una posició pròpia. Si dues semblen igual de senzilles, segueix la primera impressió.
  rate_meaning: Per al significat, fixa’t si es conserven els fets principals i no s’hi afegeix res de fals. Ometre un detall importa poc.
  rate_fluency: Per a la fluïdesa, mira només la gramàtica de la nova versió i si sona natural.
  rate_simplicity: Per a la senzillesa, pensa en algú a qui li costa llegir. Una versió que no canvia res no és més fàcil.
  side_by_side: Una tasca pot tenir diverses versions, sense cap ordre concret. Valora-les una per una.

# For generated checks that must be rated complex. Each has a Zipf frequency under 2 in wordfreq.
rare_words: [sesquipedal, pusil·lanimitat, obnubilació, crepitació, recrudescència, circumlocució, vituperació, perfunctori]

protocols:
  pairs:
    title: Compara dues frases
    instructions: |-
      Veuràs dues frases cada vegada. Les paraules que has de comparar estan marcades. Les frases no segueixen cap ordre.

      Primer, digues si volen dir el mateix. Un petit canvi de to no importa; un canvi en els fets, sí.
    check_note: Algunes parelles són idèntiques i algunes frases tenen poc sentit. Respon-les com qualsevol altra, sense informar de cap problema.
    example:
      sentence: El concert principiarà a les vuit.
      rewritten: El concert començarà a les vuit.
      expected: {meaning: yes, simplicity: simpler}
      feedback: Les dues frases diuen el mateix. La que té «començarà» és més senzilla, perquè més gent coneix aquesta paraula que «principiarà».
    comprehension:
      - prompt: Quan volen dir el mateix dues frases?
        options: [Quan són igual de llargues, Quan expliquen els mateixos fets, Quan totes dues són fàcils de llegir]
        answer: Quan expliquen els mateixos fets
    practice:
      - sentence: Van adquirir una casa a prop del riu.
        rewritten: Van comprar una casa a prop del riu.
        expected: {meaning: yes, simplicity: simpler}
        feedback: «Adquirir» i «comprar» volen dir el mateix, i «comprar» és la paraula més senzilla.
      - sentence: El metge va mitigar el dolor.
        rewritten: El metge va causar el dolor.
        expected: {meaning: no}
        feedback: Mitigar el dolor és reduir-lo, així que les dues frases expliquen fets diferents.
  complexity:
    title: Valora una paraula
    instructions: |-
      Veuràs una frase cada vegada, amb una paraula marcada. Digues com és de difícil entendre aquesta paraula dins la frase.

      Una paraula senzilla la coneix gairebé tothom. Una paraula complexa aturaria algú a qui li costa llegir. Valora només la paraula marcada, no tota la frase.
    check_note: Algunes paraules marcades són molt comunes i d’altres no encaixen a la frase. Valora-les com qualsevol altra, sense informar de cap problema.
    example:
      sentence: La seva fama va resultar efímera.
      target: efímera
      expected: {complexity: complex}
      feedback: «Efímera» és complexa. És una paraula poc freqüent i molts lectors l’haurien de buscar al diccionari.
    comprehension:
      - prompt: Què valoraràs?
        options: [Tota la frase, L’ortografia, La paraula marcada]
        answer: La paraula marcada
    practice:
      - sentence: Li van lliurar la citació a casa seva.
        target: casa
        expected: {complexity: simple}
        feedback: La frase té una paraula difícil, però la marcada, «casa», és senzilla.
  difficulty:
    title: Valora una paraula
    instructions: |-
      Veuràs un text cada vegada, amb una paraula o expressió marcada. Indica quant costa d’entendre en el seu context.

      Una paraula molt fàcil és molt coneguda. Una de molt difícil és la que no has vist mai o no queda clara. Valora només la paraula marcada, no tot el text.
    check_note: Algunes paraules marcades són molt comunes i d’altres no encaixen a la frase. Valora-les com qualsevol altra, sense informar de cap problema.
    example:
      sentence: La seva fama va resultar efímera.
      target: efímera
      expected: {difficulty: high}
      feedback: «Efímera» és complexa. És una paraula poc freqüent i molts lectors l’haurien de buscar al diccionari.
    comprehension:
      - prompt: Què valoraràs?
        options: [Tota la frase, L’ortografia, La paraula marcada]
        answer: La paraula marcada
    practice:
      - sentence: Li van lliurar la citació a casa seva.
        target: casa
        expected: {difficulty: low}
        feedback: La frase té una paraula difícil, però la marcada, «casa», és senzilla.
  validation:
    title: Comprova una substitució
    instructions: |-
      Veuràs una frase amb una paraula marcada i una paraula que la podria substituir. Accepta-la si la frase manté el significat.

      Una paraula una mica més general o més específica és vàlida si hi encaixa, i també una de més o menys formal. No cal que sigui més senzilla. No tinguis en compte els petits canvis que caldrien a les paraules veïnes, com ara d’«el» a «la».
    check_note: Si la paraula és igual que la marcada, accepta-la. Si no té sentit, rebutja-la. Cap dels dos casos no és un problema que calgui notificar.
    example:
      sentence: Seien en un banc del parc.
      target: banc
      candidates: [prestador]
      expected: {validity: no}
      feedback: Rebutja-la. Un banc pot ser un prestador, però aquí és un lloc per seure. «Seient» s’acceptaria.
    comprehension:
      - prompt: Quan has d’acceptar una paraula?
        options: [Quan és més curta, Quan la frase manté el significat, Quan és més comuna]
        answer: Quan la frase manté el significat
    practice:
      - sentence: Necessitem ajuda per acabar la feina.
        target: ajuda
        candidates: [assistència]
        expected: {validity: yes}
        feedback: «Assistència» és més difícil que «ajuda», però el significat es manté, i per això s’accepta.
  ranking:
    title: Ordena paraules
    instructions: |-
      Veuràs una frase i algunes paraules per al lloc marcat. Posa la més senzilla a dalt i la més difícil a baix.

      Una paraula és més senzilla si algú a qui li costa llegir l’entén més fàcilment. La llista comença en un ordre aleatori.
    example:
      sentence: Viuen en una casa immensa.
      target: immensa
      candidates: [gran, enorme, ciclòpia]
      feedback: «Gran» va a dalt, perquè tothom la coneix. Després ve «enorme», i «ciclòpia», que és poc freqüent, va a baix.
    comprehension:
      - prompt: Què va a dalt de la llista?
        options: [La més difícil, La més llarga, La més senzilla]
        answer: La més senzilla
    practice:
      - sentence: Els nens estaven alegres de veure-la.
        target: alegres
        candidates: [contents, joiosos, exultants]
        feedback: «Contents» és la més senzilla, seguida de «joiosos». «Exultants» és la més difícil.
    whole_sentences:
      title: Ordena frases
      instructions: |-
        Veuràs diverses versions d’una frase, amb les diferències marcades. Posa la més senzilla a dalt i la més difícil a baix.

        Una frase és més senzilla si algú a qui li costa llegir l’entén més fàcilment. La llista comença en un ordre aleatori.
      example:
        sentence: Van comprar una casa gran.
        candidates: [Van comprar una casa gran., Van adquirir una casa gran., Van adquirir una casa ciclòpia.]
        feedback: La frase amb «comprar» i «gran» va a dalt. La que té «adquirir» i «ciclòpia» va a baix.
      practice:
        - sentence: La funció comença aviat.
          candidates: [La funció comença aviat., La funció principia aviat., La funció principia imminentment.]
          feedback: «Comença aviat» és la més senzilla, i «principia imminentment» la més difícil.
  suggestion:
    title: Proposa una paraula més senzilla
    instructions: |-
      Veuràs una frase amb una paraula marcada. Escriu una paraula més senzilla que pugui ocupar el seu lloc i mantenir el significat.

      Escriu-la en la forma que encaixi a la frase. Fes servir una expressió curta només si no n’hi ha prou amb una paraula. Si no se t’acut res de més senzill, torna a escriure la paraula marcada.
    example:
      sentence: Ha adquirit dues entrades.
      target: adquirit
      expected: {suggestion: [comprat]}
      feedback: «Comprat» és una bona resposta. És més senzilla, manté el significat i és un participi, com «adquirit».
    comprehension:
      - prompt: Què has d’escriure?
        options: [Una paraula més senzilla amb el mateix significat, El contrari de la paraula, Tota la frase]
        answer: Una paraula més senzilla amb el mateix significat
    practice:
      - sentence: La classe principiarà a les nou.
        target: principiarà
        expected: {suggestion: [començarà]}
        feedback: «Començarà» hi encaixa i és més senzilla.
  rating:
    title: Valora una nova versió
    instructions: Veuràs un text original i una nova versió. Llegeix-los tots dos i valora la nova versió. Respon cada pregunta per separat.
    check_note: Algunes versions són idèntiques a l’original i alguns textos no tenen sentit. Valora’ls com els altres, sense avisar de cap problema.
    example:
      sentence: El concert tindrà inici a les vuit.
      rewritten: El concert començarà a les vuit.
      expected: {meaning: high, fluency: high, simplicity: high}
      feedback: Aquesta versió mereix valoracions altes. Diu el mateix, sona natural i fa servir una paraula més comuna.
    comprehension:
      - prompt: Què valoraràs?
        options: [L’original, El tema, La nova versió]
        answer: La nova versió
    practice:
      - sentence: La metgessa va mitigar el dolor.
        rewritten: La metgessa va causar el dolor.
        expected: {meaning: low}
        feedback: La nova versió diu una altra cosa, de manera que el significat rep una valoració baixa.
      - sentence: Van adquirir una casa a prop del riu.
        rewritten: Ells va compra casa un riu del prop.
        expected: {fluency: low}
        feedback: La nova versió té diversos errors gramaticals, de manera que la fluïdesa rep una valoració baixa.
      - sentence: El consistori va proscriure la utilització de vehicles.
        rewritten: L’ajuntament va prohibir els cotxes.
        expected: {simplicity: high}
        feedback: La nova versió és més curta i fa servir paraules comunes, de manera que la senzillesa rep una valoració alta.
  reading:
    title: Llegeix un text
    instructions: |-
      Llegiràs un text cada vegada. Llegeix al teu ritme i prem el botó tan bon punt acabis. Mesurem el temps, però no és una cursa.

      Després respon unes preguntes sobre el text i digues si t’ha resultat fàcil. Si dubtes, tria la resposta més probable. Avaluem els textos, no pas a tu.
    example:
      sentence: La biblioteca tanca d’hora els divendres.
      expected: {ease: 1-5}
      feedback: "Una pregunta sobre aquest text podria ser: «Quin dia tanca d’hora la biblioteca?»"
    comprehension:
      - prompt: Què has de fer quan hagis llegit un text?
        options: [Esperar, Prémer el botó, Tancar la pàgina]
        answer: Prémer el botó
    practice:
      - sentence: L’autobús s’atura davant de l’escola.
        expected: {ease: 1-5}
        feedback: "Qualsevol valoració és vàlida: és la teva opinió. Els textos següents també tenen preguntes sobre el que diuen."

page:
  before: Abans de començar
  consent: Accepto participar-hi
  decline: No ho accepto
  background: Sobre tu
  optional: opcional
  continue: Continua
  instructions: Instruccions
  example: Un exemple
  comprehension: Comprova que ho has entès
  comprehension_hint: Tens dos intents.
  comprehension_wrong: La resposta no és correcta. Torna a llegir les instruccions. Et queda un intent.
  missing: Encara hi ha preguntes sense resposta.
  required: Respon aquesta pregunta.
  start: Comença
  back: Enrere
  first: Primera frase
  second: Segona frase
  source: Original
  output: Nova versió
  unrated: Sense valorar
  scale_keys: Prem un número per respondre una pregunta i passar a la següent.
  ranking_hint: Arrossega cada opció pel seu número o fes servir els botons de fletxa.
  ties_hint: El botó = l’empata amb la de sobre.
  ranking_keys: Amb el teclat, ves a una opció amb Tab i mou-la amb les fletxes amunt i avall.
  untouched: No has mogut res. Canvia l’ordre o confirma’l.
  confirm: Aquest ordre és la meva resposta
  shortcuts: Tria una resposta amb la seva tecla i continua amb Retorn
  flag: Informa d’un problema en aquesta tasca
  flag_prompt: Quin és el problema?
  flag_send: Informa’n i continua
  all_answered: Has respost totes les tasques
  all_answered_text: Encara pots tornar enrere i canviar una resposta. Acaba quan tot estigui desat.
  finish: Acaba
  no_script: Aquesta pàgina necessita JavaScript. Activa’l i torna a carregar la pàgina.
  withdraw: Retira’t d’aquest estudi
  withdraw_text: Això esborra totes les teves respostes i no podràs tornar a participar-hi. Si només vols fer una pausa, tanca la pàgina i obre el teu enllaç més tard.
  withdraw_confirm: Retira’m i esborra les meves respostes
  code: El teu codi de finalització
  return: Torna a Prolific
  finished: Gràcies
  finished_text: Totes les teves respostes estan desades. Has acabat l’estudi.
  already_finished: Ja has acabat
  already_finished_text: Les respostes i els canvis fets després de prémer Acaba no es desen. Les respostes anteriors es conserven.
  no_consent: No participes en l’estudi
  no_consent_text: No hem desat res sobre tu. Gràcies pel teu temps.
  screened_out: No pots continuar
  screened_out_text: Les teves respostes sobre les instruccions no són les que necessita aquest estudi. Gràcies pel teu temps.
  withdrawn: T’has retirat
  withdrawn_text: Les teves respostes s’han esborrat i aquest enllaç ja no et funcionarà.
  full: Aquest estudi és ple
  full_text: Ara mateix no hi ha cap plaça lliure. Se’n pot alliberar alguna, així que torna a provar l’enllaç més tard.
  paused: Aquest estudi està en pausa
  paused_text: Torna a obrir l’enllaç més tard per continuar.
  closed: Aquest estudi s’ha tancat
  closed_text: No hi ha més tasques per respondre. Gràcies pel teu interès.
  no_participant: Obre aquest estudi des de Prolific
  no_participant_text: L’enllaç no inclou el teu ID de Prolific. Torna a Prolific i obre-hi l’estudi.
  not_found: Aquest enllaç no funciona
  not_found_text: Comprova que l’has copiat sencer. Si és així, demana’n un de nou a qui te l’ha enviat.
  form_expired: La pàgina ha caducat
  form_expired_text: El teu últim pas no s’ha enregistrat. Permet les galetes d’aquest lloc i torna a obrir l’estudi.
  bad_request: No ha funcionat
  bad_request_text: El teu últim pas no s’ha enregistrat. Torna a obrir l’estudi i repeteix-lo.
  server_error: Hi ha hagut un error per part nostra
  server_error_text: Les respostes ja desades no s’han perdut. Torna-ho a provar d’aquí a un moment.
  retry: Torna a obrir l’estudi
  display: Opcions del text
  text_size: Mida del text
  spacing: Espaiat
  contrast: Contrast
  normal: Normal
  wide: Ampli
  wider: Més ampli
  high: Alt
  cream: Fons crema
  dark: Fons fosc
  display_note: Aquestes opcions es desen amb les teves respostes.
  read_aloud: Llegeix en veu alta
  stop_reading: Atura la veu
  ready: Descansa ara si et cal. El temps comença a comptar quan apareix el text.
  show_text: Mostra el text
  finished_reading: He acabat de llegir
script:
  task: Tasca {number} de {total}
  practice: Pràctica {number} de {total}
  next: Següent
  check: Comprova la meva resposta
  right: És correcte.
  wrong: No ben bé.
  saved: Totes les respostes desades
  saving: S’està desant…
  unsaved: "Pendents de desar: {count}. Es guarden en aquest dispositiu fins que torni la connexió."
  fragile: "Pendents de desar: {count}. Mantén aquesta pàgina oberta fins que torni la connexió."
  loading: S’està esperant la connexió
  refused: No s’ha pogut desar la resposta. Torna a respondre.
  edited: Canvi encara no desat
  rejected: Una resposta no s’ha desat
  change_refused: No s’ha pogut desar el canvi. Es conserva la resposta anterior, que es mostra aquí.
  withdrawal_failed: No hem pogut confirmar que t’has retirat, així que pot ser que les teves respostes continuïn desades. Comprova la connexió i torna-ho a provar. Si no funciona, torna a carregar la pàgina primer.
  up: Mou «{word}» amunt
  down: Mou «{word}» avall
  tie: Empata «{word}» amb l’opció de sobre
  moved: «{word}» és a la posició {rank} de {total}.
  tied: «{word}» està empatada amb «{other}» a la posició {rank} de {total}.
