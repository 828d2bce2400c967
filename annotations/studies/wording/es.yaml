consent: |-
  Esta investigación estudia cómo hacer que los textos sean más fáciles de leer. Leerá frases cortas y responderá a preguntas sobre ellas.

  Guardamos sus respuestas y el tiempo que tarda en cada una. Pueden publicarse con fines de investigación bajo un código, nunca con su nombre.

  La participación es voluntaria. Puede parar en cualquier momento y también retirarse, lo que borra sus respuestas.

questions:
  meaning:
    prompt: ¿Significan lo mismo las dos frases?
    labels: {yes: Sí, no: No}
  simplicity:
    prompt: ¿Qué frase es más sencilla?
    labels: {first: La primera, second: La segunda, equal: Igual de sencillas}
  first_simpler:
    prompt: ¿Es la primera frase más sencilla que la segunda?
    labels: {yes: Sí, no: No}
  grammaticality:
    prompt: ¿Qué frases son gramaticalmente correctas?
    labels: {both: Las dos, first: Solo la primera, second: Solo la segunda, neither: Ninguna}
  complexity:
    prompt: ¿Cómo es la palabra marcada?
    labels: {simple: Sencilla, neither: Ni sencilla ni compleja, complex: Compleja}
  validity:
    prompt: ¿Puede esta palabra sustituir a la marcada?
    labels: {yes: Aceptar, no: Rechazar}
  ranking:
    prompt: Ordene las opciones, con la más sencilla arriba.
    ends: [Más sencilla, Más difícil]
  suggestion:
    prompt: Escriba una palabra más sencilla que pueda sustituir a la marcada.
  difficulty:
    prompt: ¿Cuánto cuesta entender la palabra marcada?
    labels: {1: Muy fácil, 2: Fácil, 3: Neutral, 4: Difícil, 5: Muy difícil}
  rate_meaning:
    prompt: La nueva versión conserva el significado del original.
    labels: &agreement {1: Muy en desacuerdo, 2: En desacuerdo, 3: Neutral, 4: De acuerdo, 5: Muy de acuerdo}
  rate_fluency:
    prompt: La nueva versión es fluida y gramatical.
    labels: *agreement
  rate_simplicity:
    prompt: La nueva versión es más fácil de entender que el original.
    labels: *agreement
  ease:
    prompt: ¿Ha sido fácil entender el texto?
    labels: {1: Muy difícil, 2: Difícil, 3: Neutro, 4: Fácil, 5: Muy fácil}

notes:
  hidden_text: El texto desaparece antes de las preguntas y no podrá volver a verlo.
  simplicity: Después, indique cuál es más sencilla, es decir, más fácil de entender para alguien a quien le cuesta leer. Responda aunque el significado sea distinto. Si ninguna es más fácil, elija «Igual de sencillas».
  first_simpler: Después, indique si la primera es más sencilla, es decir, más fácil de entender para alguien a quien le cuesta leer. Responda aunque el significado sea distinto. Si son igual de sencillas, responda «No».
  grammaticality: Por último, indique qué frases son gramaticalmente correctas. Fíjese solo en la forma, no en lo que significan.
  ties: Si dos son igual de sencillas, puede ponerlas en el mismo puesto.
  no_ties: Cada una necesita su propio puesto. Si dos le parecen igual de sencillas, siga su primera impresión.
  rate_meaning: Para el significado, fíjese en si se conservan los hechos principales y no se añade nada falso. Omitir un detalle menor importa poco.
  rate_fluency: Para la fluidez, mire solo la gramática de la nueva versión y si suena natural.
  rate_simplicity: Para la sencillez, piense en alguien a quien le cuesta leer. Una versión que no cambia nada no es más fácil.
  side_by_side: Una tarea puede tener varias versiones, sin un orden concreto. Valore cada una.

# For generated checks that must be rated complex. Each has a Zipf frequency under 2 in wordfreq.
rare_words: [inmarcesible, sicofante, conticinio, nefelibata, acendramiento, prosopografía, concupiscible, anfractuosidad]

protocols:
  pairs:
    title: Compare dos frases
    instructions: |-
      Verá dos frases cada vez. Las palabras que debe comparar están marcadas. Las frases no siguen ningún orden.

      Primero, indique si significan lo mismo. Un pequeño cambio de tono no importa; un cambio en los hechos, sí.
    check_note: Algunas parejas son idénticas y algunas frases tienen poco sentido. Respóndalas como las demás, sin avisar de un problema.
    example:
      sentence: Los vecinos adquirieron un coche nuevo.
      rewritten: Los vecinos compraron un coche nuevo.
      expected: {meaning: yes, simplicity: simpler}
      feedback: Las dos frases dicen lo mismo. La que tiene «compraron» es más sencilla, porque es una palabra más conocida que «adquirieron».
    comprehension:
      - prompt: ¿Cuándo significan lo mismo dos frases?
        options: [Cuando son igual de largas, Cuando cuentan los mismos hechos, Cuando las dos son fáciles de leer]
        answer: Cuando cuentan los mismos hechos
    practice:
      - sentence: Mi abuela reside cerca del río.
        rewritten: Mi abuela vive cerca del río.
        expected: {meaning: yes, simplicity: simpler}
        feedback: «Reside» y «vive» significan lo mismo, y «vive» es la palabra más sencilla.
      - sentence: La pastilla mitigó el dolor.
        rewritten: La pastilla causó el dolor.
        expected: {meaning: no}
        feedback: Mitigar el dolor es reducirlo, así que las dos frases cuentan hechos distintos.
  complexity:
    title: Valore una palabra
    instructions: |-
      Verá una frase cada vez, con una palabra marcada. Indique si esa palabra es fácil o difícil de entender en su frase.

      Una palabra sencilla la conoce casi todo el mundo. Una palabra compleja frenaría a alguien a quien le cuesta leer. Valore solo la palabra marcada, no la frase entera.
    check_note: Algunas palabras marcadas son muy comunes y otras no encajan en su frase. Valórelas como las demás, sin avisar de un problema.
    example:
      sentence: Su fama resultó ser efímera.
      target: efímera
      expected: {complexity: complex}
      feedback: «Efímera» es compleja. Es poco frecuente y muchas personas tendrían que buscarla en el diccionario.
    comprehension:
      - prompt: ¿Qué va a valorar?
        options: [La frase entera, La ortografía, La palabra marcada]
        answer: La palabra marcada
    practice:
      - sentence: El exhorto llegó a su casa el lunes.
        target: casa
        expected: {complexity: simple}
        feedback: La frase tiene una palabra difícil, pero la marcada, «casa», es sencilla.
  difficulty:
    title: Valore una palabra
    instructions: |-
      Verá un texto cada vez, con una palabra o expresión marcada. Indique cuánto cuesta entenderla en su contexto.

      Una palabra muy fácil es muy conocida. Una muy difícil es la que nunca ha visto o no queda clara. Valore solo la palabra marcada, no todo el texto.
    check_note: Algunas palabras marcadas son muy comunes y otras no encajan en su frase. Valórelas como las demás, sin avisar de un problema.
    example:
      sentence: Su fama resultó ser efímera.
      target: efímera
      expected: {difficulty: high}
      feedback: «Efímera» es compleja. Es poco frecuente y muchas personas tendrían que buscarla en el diccionario.
    comprehension:
      - prompt: ¿Qué va a valorar?
        options: [La frase entera, La ortografía, La palabra marcada]
        answer: La palabra marcada
    practice:
      - sentence: El exhorto llegó a su casa el lunes.
        target: casa
        expected: {difficulty: low}
        feedback: La frase tiene una palabra difícil, pero la marcada, «casa», es sencilla.
  validation:
    title: Revise una sustitución
    instructions: |-
      Verá una frase con una palabra marcada y otra palabra que podría sustituirla. Acéptela si la frase conserva su significado.

      Vale una palabra algo más general o más concreta si encaja, y también una más o menos formal. No tiene que ser más sencilla. No tenga en cuenta los pequeños cambios que necesitarían las palabras vecinas, como «el» por «la».
    check_note: Si la palabra es igual que la marcada, acéptela. Si no tiene sentido, rechácela. En ninguno de los dos casos hay que avisar de un problema.
    example:
      sentence: Se sentaron en un banco del parque.
      target: banco
      candidates: [prestamista]
      expected: {validity: no}
      feedback: Hay que rechazarla. Un banco puede prestar dinero, pero aquí sirve para sentarse. «Asiento» sí se aceptaría.
    comprehension:
      - prompt: ¿Cuándo debe aceptar una palabra?
        options: [Cuando es más corta, Cuando la frase conserva su significado, Cuando es más frecuente]
        answer: Cuando la frase conserva su significado
    practice:
      - sentence: El herido pidió ayuda a gritos.
        target: ayuda
        candidates: [auxilio]
        expected: {validity: yes}
        feedback: «Auxilio» es más difícil que «ayuda», pero el significado se conserva, así que se acepta.
  ranking:
    title: Ordene las palabras
    instructions: |-
      Verá una frase y varias palabras para el lugar marcado. Ponga la más sencilla arriba y la más difícil abajo.

      Una palabra es más sencilla si alguien a quien le cuesta leer la entendería con más facilidad. La lista empieza en un orden al azar.
    example:
      sentence: Viven en una casa enorme.
      target: enorme
      candidates: [grande, inmensa, ciclópea]
      feedback: «Grande» va arriba, porque todo el mundo la conoce. Sigue «inmensa», y «ciclópea», que es muy rara, va abajo.
    comprehension:
      - prompt: ¿Qué opción va arriba en la lista?
        options: [La más difícil, La más larga, La más sencilla]
        answer: La más sencilla
    practice:
      - sentence: La niña estaba contenta con su regalo.
        target: contenta
        candidates: [feliz, dichosa, exultante]
        feedback: «Feliz» es la más sencilla, y después «dichosa». «Exultante» es la más difícil.
    whole_sentences:
      title: Ordene las frases
      instructions: |-
        Verá varias versiones de una frase, con las diferencias marcadas. Ponga la más sencilla arriba y la más difícil abajo.

        Una frase es más sencilla si alguien a quien le cuesta leer la entendería con más facilidad. La lista empieza en un orden al azar.
      example:
        sentence: Compraron una casa grande.
        candidates: [Compraron una casa grande., Adquirieron una casa grande., Adquirieron una casa ciclópea.]
        feedback: La frase con «compraron» y «grande» va arriba. La que tiene «adquirieron» y «ciclópea» va abajo.
      practice:
        - sentence: Mi tío vive en un pueblo tranquilo.
          candidates: [Mi tío vive en un pueblo tranquilo., Mi tío reside en un pueblo tranquilo., Mi tío reside en un pueblo sosegado.]
          feedback: La frase con «vive» y «tranquilo» es la más sencilla, y la que tiene «reside» y «sosegado», la más difícil.
  suggestion:
    title: Proponga una palabra más sencilla
    instructions: |-
      Verá una frase con una palabra marcada. Escriba una palabra más sencilla que pueda ocupar su lugar sin cambiar el significado.

      Escríbala en la forma que encaje en la frase. Use una expresión corta solo si no basta una palabra. Si no se le ocurre nada más sencillo, escriba la misma palabra marcada.
    example:
      sentence: Ana adquirió dos entradas.
      target: adquirió
      expected: {suggestion: compró}
      feedback: «Compró» es una buena respuesta. Es más sencilla, conserva el significado y está en pasado, igual que «adquirió».
    comprehension:
      - prompt: ¿Qué debe escribir?
        options: [Una palabra más sencilla con el mismo significado, Lo contrario de la palabra, La frase entera]
        answer: Una palabra más sencilla con el mismo significado
    practice:
      - sentence: La clase va a concluir a las nueve.
        target: concluir
        expected: {suggestion: [terminar, acabar]}
        feedback: «Terminar» y «acabar» encajan, y las dos son más sencillas.
  rating:
    title: Valore una nueva versión
    instructions: Verá un texto original y una nueva versión. Lea los dos y valore la nueva versión. Responda a cada pregunta por separado.
    check_note: Algunas versiones son idénticas al original y algunos textos no tienen sentido. Valórelos como los demás, sin avisar de un problema.
    example:
      sentence: El concierto dará comienzo a las ocho.
      rewritten: El concierto empezará a las ocho.
      expected: {meaning: high, fluency: high, simplicity: high}
      feedback: Esta versión merece valoraciones altas. Cuenta lo mismo, suena natural y usa una palabra más común.
    comprehension:
      - prompt: ¿Qué va a valorar?
        options: [El original, El tema, La nueva versión]
        answer: La nueva versión
    practice:
      - sentence: La médica mitigó el dolor.
        rewritten: La médica causó el dolor.
        expected: {meaning: low}
        feedback: La nueva versión cuenta otra cosa, así que su significado recibe una valoración baja.
      - sentence: Adquirieron una casa junto al río.
        rewritten: Compró ellos casa un río al junto.
        expected: {fluency: low}
        feedback: La nueva versión tiene varios errores gramaticales, así que su fluidez recibe una valoración baja.
      - sentence: El consistorio proscribió la utilización de vehículos.
        rewritten: El ayuntamiento prohibió los coches.
        expected: {simplicity: high}
        feedback: La nueva versión es más corta y usa palabras comunes, así que su sencillez recibe una valoración alta.
  reading:
    title: Leer un texto
    instructions: |-
      Leerá un texto cada vez. Lea a su ritmo y pulse el botón en cuanto termine. Medimos el tiempo, pero no es una carrera.

      Después responda a unas preguntas sobre el texto y diga si le ha resultado fácil. Si duda, elija la respuesta más probable. Evaluamos los textos, no a usted.
    example:
      sentence: La biblioteca cierra pronto los viernes.
      expected: {ease: 1-5}
      feedback: "Una pregunta sobre este texto podría ser: «¿Qué día cierra pronto la biblioteca?»"
    comprehension:
      - prompt: ¿Qué debe hacer cuando haya leído un texto?
        options: [Esperar, Pulsar el botón, Cerrar la página]
        answer: Pulsar el botón
    practice:
      - sentence: El autobús para delante del colegio.
        expected: {ease: 1-5}
        feedback: "Cualquier valoración es válida: es su opinión. Los siguientes textos también tienen preguntas sobre lo que dicen."

page:
  before: Antes de empezar
  consent: Acepto participar
  decline: No acepto
  background: Sobre usted
  optional: opcional
  continue: Continuar
  instructions: Instrucciones
  example: Un ejemplo
  comprehension: Compruebe que lo ha entendido
  comprehension_hint: Tiene dos intentos.
  comprehension_wrong: No es correcto. Vuelva a leer las instrucciones. Le queda un intento.
  missing: Quedan preguntas sin responder.
  required: Responda a esta pregunta.
  start: Empezar
  back: Atrás
  first: Primera frase
  second: Segunda frase
  source: Original
  output: Nueva versión
  unrated: Sin valorar
  scale_keys: Pulse un número para responder a una pregunta y pasar a la siguiente.
  ranking_hint: Arrastre cada opción por su número o use sus botones de flecha.
  ties_hint: El botón = la empata con la de arriba.
  ranking_keys: Con el teclado, llegue a una con Tab y muévala con las flechas arriba y abajo.
  untouched: No ha movido nada. Cambie el orden o confírmelo.
  confirm: Este orden es mi respuesta
  shortcuts: Elegir una respuesta con su tecla y seguir con Intro
  flag: Avisar de un problema en esta tarea
  flag_prompt: ¿Cuál es el problema?
  flag_send: Avisar y seguir
  all_answered: Ha respondido a todas las tareas
  all_answered_text: Aún puede volver atrás y cambiar una respuesta. Termine cuando todo esté guardado.
  finish: Terminar
  no_script: Esta página necesita JavaScript. Actívelo y vuelva a cargarla.
  withdraw: Retirarse de este estudio
  withdraw_text: Se borrarán todas sus respuestas y no podrá volver a participar. Si solo quiere descansar, cierre la página y abra su enlace más tarde.
  withdraw_confirm: Retirarme y borrar mis respuestas
  code: Su código de finalización
  return: Volver a Prolific
  finished: Gracias
  finished_text: Todas sus respuestas están guardadas. Ha terminado el estudio.
  already_finished: Ya había terminado
  already_finished_text: Las respuestas y los cambios posteriores a terminar el estudio no se guardan. Se conservan sus respuestas anteriores.
  no_consent: No va a participar
  no_consent_text: No hemos guardado nada sobre usted. Gracias por su tiempo.
  screened_out: No puede continuar
  screened_out_text: Sus respuestas sobre las instrucciones no son las que este estudio necesita. Gracias por su tiempo.
  withdrawn: Se ha retirado
  withdrawn_text: Sus respuestas se han borrado y ya no puede usar este enlace.
  full: Este estudio está completo
  full_text: Ahora no queda ninguna plaza. Puede que se libere alguna, así que pruebe su enlace más tarde.
  paused: Este estudio está en pausa
  paused_text: Vuelva a abrir su enlace más tarde para continuar.
  closed: Este estudio se ha cerrado
  closed_text: Ya no tiene tareas que responder. Gracias por su interés.
  no_participant: Abra este estudio desde Prolific
  no_participant_text: El enlace no incluye su ID de Prolific. Vuelva a Prolific y abra el estudio desde allí.
  not_found: Este enlace no funciona
  not_found_text: Compruebe que lo ha copiado entero. Si es así, pida uno nuevo a quien se lo envió.
  form_expired: Esa página ha caducado
  form_expired_text: Su último paso no se ha registrado. Permita las cookies de este sitio y vuelva a abrir el estudio.
  bad_request: No ha funcionado
  bad_request_text: Su último paso no se ha registrado. Vuelva a abrir el estudio y repítalo.
  server_error: Hemos tenido un problema
  server_error_text: Las respuestas ya guardadas están a salvo. Vuelva a intentarlo en un momento.
  retry: Volver a abrir el estudio
  display: Ajustes del texto
  text_size: Tamaño del texto
  spacing: Espaciado
  contrast: Contraste
  normal: Normal
  wide: Amplio
  wider: Más amplio
  high: Alto
  cream: Fondo crema
  dark: Fondo oscuro
  display_note: Estos ajustes se guardan con sus respuestas.
  read_aloud: Leer en voz alta
  stop_reading: Detener la voz
  ready: Descanse ahora si lo necesita. El tiempo empieza a contar cuando aparece el texto.
  show_text: Mostrar el texto
  finished_reading: He terminado de leer
script:
  task: Tarea {number} de {total}
  practice: Práctica {number} de {total}
  next: Siguiente
  check: Comprobar mi respuesta
  right: Correcto.
  wrong: No del todo.
  saved: Todo guardado
  saving: Guardando…
  unsaved: "Sin guardar: {count}. Se conserva en este dispositivo hasta que vuelva la conexión."
  fragile: "Sin guardar: {count}. No cierre esta página hasta que vuelva la conexión."
  loading: Esperando la conexión
  refused: No se pudo guardar esa respuesta. Vuelva a darla, por favor.
  edited: Cambio sin guardar
  rejected: Una respuesta no se guardó
  change_refused: No se pudo guardar el cambio. Se conserva su respuesta anterior, que se muestra aquí.
  withdrawal_failed: No hemos podido confirmar su retirada, así que sus respuestas pueden seguir guardadas. Compruebe la conexión y vuelva a intentarlo. Si no funciona, recargue antes la página.
  up: Subir «{word}»
  down: Bajar «{word}»
  tie: Empatar «{word}» con la de arriba
  moved: «{word}» está en el puesto {rank} de {total}.
  tied: «{word}» empata con «{other}» en el puesto {rank} de {total}.
