# Model-written. Have a native speaker read it before a study.
consent: |-
  Esta pesquisa estuda como tornar os textos mais fáceis de ler. Você vai ler frases curtas e responder a perguntas sobre elas.

  Registramos as suas respostas e o tempo que cada uma leva. Elas podem ser publicadas para fins de pesquisa sob um código, nunca com o seu nome.

  A participação é voluntária. Você pode parar a qualquer momento e pode desistir, o que apaga as suas respostas.

questions:
  meaning:
    prompt: As duas frases têm o mesmo significado?
    labels: {yes: Sim, no: Não}
  simplicity:
    prompt: Qual frase é mais simples?
    labels: {first: A primeira, second: A segunda, equal: Igualmente simples}
  first_simpler:
    prompt: A primeira frase é mais simples do que a segunda?
    labels: {yes: Sim, no: Não}
  grammaticality:
    prompt: Quais frases estão gramaticalmente corretas?
    labels: {both: As duas, first: Só a primeira, second: Só a segunda, neither: Nenhuma}
  complexity:
    prompt: Qual é a dificuldade da palavra marcada?
    labels: {simple: Simples, neither: Nem simples nem complexa, complex: Complexa}
  validity:
    prompt: Esta palavra pode substituir a palavra marcada?
    labels: {yes: Aceitar, no: Rejeitar}
  ranking:
    prompt: Ordene as opções, com a mais simples no topo.
    ends: [Mais simples, Mais difícil]
  suggestion:
    prompt: Escreva uma palavra mais simples que possa substituir a palavra marcada.
  difficulty:
    prompt: Qual é a dificuldade de entender a palavra marcada?
    labels: {1: Muito fácil, 2: Fácil, 3: Neutra, 4: Difícil, 5: Muito difícil}
  rate_meaning:
    prompt: A nova versão mantém o significado do original.
    labels: &agreement {1: Discordo muito, 2: Discordo, 3: Neutro, 4: Concordo, 5: Concordo muito}
  rate_fluency:
    prompt: A nova versão é fluente e gramatical.
    labels: *agreement
  rate_simplicity:
    prompt: A nova versão é mais fácil de entender do que o original.
    labels: *agreement
  ease:
    prompt: Foi fácil compreender o texto?
    labels: {1: Muito difícil, 2: Difícil, 3: Neutro, 4: Fácil, 5: Muito fácil}

notes:
  hidden_text: O texto desaparece antes das perguntas e não poderá vê-lo de novo.
  simplicity: Depois, diga qual é mais simples, isto é, mais fácil de entender para quem tem dificuldade de leitura. Responda mesmo que o significado seja diferente. Se nenhuma for mais fácil, escolha “Igualmente simples”.
  first_simpler: Depois, diga se a primeira é mais simples, isto é, mais fácil de entender para quem tem dificuldade de leitura. Responda mesmo que o significado seja diferente. Se forem igualmente simples, responda “Não”.
  grammaticality: Por fim, diga quais frases estão gramaticalmente corretas. Considere só a forma, não o significado.
  ties: Se duas forem igualmente simples, você pode colocá-las na mesma posição.
  no_ties: Cada uma precisa de uma posição própria. Se duas parecerem igualmente simples, siga a sua primeira impressão.
  rate_meaning: Quanto ao significado, veja se as informações principais se mantêm e se nada de falso foi acrescentado. Omitir um detalhe importa pouco.
  rate_fluency: Quanto à fluência, olhe apenas para a gramática da nova versão e veja se soa natural.
  rate_simplicity: Quanto à simplicidade, pense em alguém com dificuldade de leitura. Uma versão que não muda nada não é mais fácil.
  side_by_side: Uma tarefa pode ter várias versões, sem ordem definida. Avalie cada uma.

# For generated checks that must be rated complex. Each has a Zipf frequency under 2 in wordfreq.
rare_words: [sesquipedal, pusilanimidade, tergiversação, obnubilação, circunlóquio, grandiloquência, perfunctório, vituperação]

protocols:
  pairs:
    title: Compare duas frases
    instructions: |-
      Você vai ver duas frases de cada vez. As palavras a comparar estão marcadas. As frases não seguem nenhuma ordem.

      Primeiro, diga se têm o mesmo significado. Uma pequena mudança de tom não importa; uma mudança nos fatos, sim.
    check_note: Alguns pares são idênticos e algumas frases fazem pouco sentido. Responda como a qualquer outro par, sem relatar um problema.
    example:
      sentence: O concerto vai principiar às oito.
      rewritten: O concerto vai começar às oito.
      expected: {meaning: yes, simplicity: simpler}
      feedback: As duas frases dizem a mesma coisa. A frase com “começar” é mais simples, porque mais pessoas conhecem essa palavra do que “principiar”.
    comprehension:
      - prompt: Quando é que duas frases têm o mesmo significado?
        options: [Quando têm o mesmo tamanho, Quando apresentam os mesmos fatos, Quando as duas são fáceis de ler]
        answer: Quando apresentam os mesmos fatos
    practice:
      - sentence: Eles adquiriram uma casa perto do rio.
        rewritten: Eles compraram uma casa perto do rio.
        expected: {meaning: yes, simplicity: simpler}
        feedback: “Adquiriram” e “compraram” significam o mesmo, e “compraram” é a palavra mais simples.
      - sentence: O médico mitigou a dor.
        rewritten: O médico causou a dor.
        expected: {meaning: no}
        feedback: Mitigar a dor é diminuí-la, por isso as duas frases apresentam fatos diferentes.
  complexity:
    title: Avalie uma palavra
    instructions: |-
      Você vai ver uma frase de cada vez, com uma palavra marcada. Diga qual é a dificuldade de entender essa palavra na frase.

      Uma palavra simples é uma que quase todos conhecem. Uma palavra complexa faria parar quem tem dificuldade de leitura. Avalie só a palavra marcada, não a frase inteira.
    check_note: Algumas palavras marcadas são muito comuns e outras não combinam com a frase. Avalie-as como qualquer outra, sem relatar um problema.
    example:
      sentence: A sua fama acabou por ser efêmera.
      target: efêmera
      expected: {complexity: complex}
      feedback: “Efêmera” é complexa. É uma palavra rara, e muitos leitores teriam de procurá-la no dicionário.
    comprehension:
      - prompt: O que você vai avaliar?
        options: [A frase inteira, A ortografia, A palavra marcada]
        answer: A palavra marcada
    practice:
      - sentence: A intimação foi entregue na casa dele.
        target: casa
        expected: {complexity: simple}
        feedback: A frase tem uma palavra difícil, mas a palavra marcada, “casa”, é simples.
  difficulty:
    title: Avalie uma palavra
    instructions: |-
      Você vai ver um texto de cada vez, com uma palavra ou expressão marcada. Indique a dificuldade de entendê-la no seu contexto.

      Uma palavra muito fácil é muito conhecida. Uma palavra muito difícil é uma que você nunca viu ou que não fica clara. Avalie só a palavra marcada, não o texto todo.
    check_note: Algumas palavras marcadas são muito comuns e outras não combinam com a frase. Avalie-as como qualquer outra, sem relatar um problema.
    example:
      sentence: A sua fama acabou por ser efêmera.
      target: efêmera
      expected: {difficulty: high}
      feedback: “Efêmera” é complexa. É uma palavra rara, e muitos leitores teriam de procurá-la no dicionário.
    comprehension:
      - prompt: O que você vai avaliar?
        options: [A frase inteira, A ortografia, A palavra marcada]
        answer: A palavra marcada
    practice:
      - sentence: A intimação foi entregue na casa dele.
        target: casa
        expected: {difficulty: low}
        feedback: A frase tem uma palavra difícil, mas a palavra marcada, “casa”, é simples.
  validation:
    title: Verifique uma substituição
    instructions: |-
      Você vai ver uma frase com uma palavra marcada e uma palavra que poderia substituí-la. Aceite-a se a frase mantiver o significado.

      Uma palavra um pouco mais geral ou mais específica serve, se couber na frase, assim como uma mais ou menos formal. Ela não precisa ser mais simples. Ignore pequenas mudanças nas palavras vizinhas, como de “o” para “a”.
    check_note: Se a palavra for igual à marcada, aceite-a. Se não fizer sentido, rejeite-a. Nenhum dos casos é um problema a relatar.
    example:
      sentence: Ele rasgou a manga da camisa.
      target: manga
      candidates: [fruta]
      expected: {validity: no}
      feedback: Rejeite-a. A manga pode ser uma fruta, mas aqui é a parte da camisa que cobre o braço.
    comprehension:
      - prompt: Quando você deve aceitar uma palavra?
        options: [Quando é mais curta, Quando a frase mantém o significado, Quando é mais comum]
        answer: Quando a frase mantém o significado
    practice:
      - sentence: Precisamos de ajuda para terminar o trabalho.
        target: ajuda
        candidates: [assistência]
        expected: {validity: yes}
        feedback: “Assistência” é mais difícil do que “ajuda”, mas o significado se mantém, por isso é aceita.
  ranking:
    title: Ordene palavras
    instructions: |-
      Você vai ver uma frase e algumas palavras para o lugar marcado. Coloque a mais simples no topo e a mais difícil no fim.

      Uma palavra é mais simples se for mais fácil de entender para quem tem dificuldade de leitura. A lista começa em ordem aleatória.
    example:
      sentence: Eles moram em uma casa imensa.
      target: imensa
      candidates: [grande, enorme, descomunal]
      feedback: “Grande” fica no topo, porque todos a conhecem. Depois vem “enorme”, e “descomunal”, que é rara, fica no fim.
    comprehension:
      - prompt: O que fica no topo da lista?
        options: [A mais difícil, A mais longa, A mais simples]
        answer: A mais simples
    practice:
      - sentence: As crianças ficaram contentes ao vê-la.
        target: contentes
        candidates: [felizes, radiantes, exultantes]
        feedback: “Felizes” é a mais simples, seguida de “radiantes”. “Exultantes” é a mais difícil.
    whole_sentences:
      title: Ordene frases
      instructions: |-
        Você vai ver várias versões de uma frase, com as diferenças marcadas. Coloque a mais simples no topo e a mais difícil no fim.

        Uma frase é mais simples se for mais fácil de entender para quem tem dificuldade de leitura. A lista começa em ordem aleatória.
      example:
        sentence: Eles compraram uma casa grande.
        candidates: [Eles compraram uma casa grande., Eles adquiriram uma casa grande., Eles adquiriram uma casa descomunal.]
        feedback: A frase com “compraram” e “grande” fica no topo. A que tem “adquiriram” e “descomunal” fica no fim.
      practice:
        - sentence: O espetáculo começa logo.
          candidates: [O espetáculo começa logo., O espetáculo principia logo., O espetáculo principia iminentemente.]
          feedback: “Começa logo” é a mais simples, e “principia iminentemente” a mais difícil.
  suggestion:
    title: Sugira uma palavra mais simples
    instructions: |-
      Você vai ver uma frase com uma palavra marcada. Escreva uma palavra mais simples que possa ficar no lugar dela e manter o significado.

      Escreva-a na forma adequada à frase. Use uma expressão curta só se nenhuma palavra servir. Se não encontrar nada mais simples, escreva de novo a palavra marcada.
    example:
      sentence: Ela adquiriu dois bilhetes.
      target: adquiriu
      expected: {suggestion: [comprou]}
      feedback: “Comprou” é uma boa resposta. É mais simples, mantém o significado e está no passado, como “adquiriu”.
    comprehension:
      - prompt: O que você deve escrever?
        options: [Uma palavra mais simples com o mesmo significado, O contrário da palavra, A frase inteira]
        answer: Uma palavra mais simples com o mesmo significado
    practice:
      - sentence: A aula vai principiar às nove.
        target: principiar
        expected: {suggestion: [começar, iniciar]}
        feedback: “Começar” e “iniciar” servem, e as duas são mais simples.
  rating:
    title: Avalie uma nova versão
    instructions: Você vai ver um texto original e uma nova versão. Leia os dois e avalie a nova versão. Responda a cada pergunta separadamente.
    check_note: Algumas versões são idênticas ao original, e alguns textos não fazem sentido. Avalie-os como os outros, sem comunicar um problema.
    example:
      sentence: O concerto terá início às oito.
      rewritten: O concerto começa às oito.
      expected: {meaning: high, fluency: high, simplicity: high}
      feedback: Esta versão merece notas altas. Diz o mesmo, soa natural e usa uma palavra mais comum.
    comprehension:
      - prompt: O que você vai avaliar?
        options: [O original, O tema, A nova versão]
        answer: A nova versão
    practice:
      - sentence: A médica mitigou a dor.
        rewritten: A médica causou a dor.
        expected: {meaning: low}
        feedback: A nova versão diz outra coisa, por isso o significado recebe uma nota baixa.
      - sentence: Eles adquiriram uma casa perto do rio.
        rewritten: Eles comprou casa um rio do perto.
        expected: {fluency: low}
        feedback: A nova versão tem vários erros de gramática, por isso a fluência recebe uma nota baixa.
      - sentence: A municipalidade interditou a utilização de veículos.
        rewritten: A cidade proibiu os carros.
        expected: {simplicity: high}
        feedback: A nova versão é mais curta e usa palavras comuns, por isso a simplicidade recebe uma nota alta.
  reading:
    title: Ler um texto
    instructions: |-
      Vai ler um texto de cada vez. Leia ao seu ritmo e pressione o botão assim que terminar. Medimos o tempo, mas não é uma corrida.

      Depois responda a algumas perguntas sobre o texto e diga se foi fácil. Se tiver dúvidas, escolha a resposta mais provável. Avaliamos os textos, não quem os lê.
    example:
      sentence: A biblioteca fecha cedo às sextas-feiras.
      expected: {ease: 1-5}
      feedback: "Uma pergunta sobre este texto poderia ser: “Em que dia a biblioteca fecha cedo?”"
    comprehension:
      - prompt: O que deve fazer depois de ler um texto?
        options: [Esperar, Pressionar o botão, Fechar a página]
        answer: Pressionar o botão
    practice:
      - sentence: A loja fica em frente da escola.
        expected: {ease: 1-5}
        feedback: "Qualquer avaliação é válida: é a sua opinião. Os próximos textos também têm perguntas sobre o que dizem."

page:
  before: Antes de começar
  consent: Aceito participar
  decline: Não aceito
  background: Sobre você
  optional: opcional
  continue: Continuar
  instructions: Instruções
  example: Um exemplo
  comprehension: Verifique se entendeu
  comprehension_hint: Você tem duas tentativas.
  comprehension_wrong: A resposta não está certa. Leia as instruções de novo. Você tem mais uma tentativa.
  missing: Ainda há perguntas sem resposta.
  required: Responda a esta pergunta.
  start: Começar
  back: Voltar
  first: Primeira frase
  second: Segunda frase
  source: Original
  output: Nova versão
  unrated: Sem nota
  scale_keys: Use um número para responder a uma pergunta e passar à seguinte.
  ranking_hint: Arraste cada opção pelo seu número ou use os botões de seta.
  ties_hint: O botão = empata a opção com a de cima.
  ranking_keys: Com o teclado, use Tab para chegar a uma opção e mova-a com as setas para cima e para baixo.
  untouched: Você não moveu nada. Mude a ordem ou confirme-a.
  confirm: Esta ordem é a minha resposta
  shortcuts: Escolher a resposta com a sua tecla e avançar com Enter
  flag: Relatar um problema nesta tarefa
  flag_prompt: Qual é o problema?
  flag_send: Relatar e continuar
  all_answered: Você respondeu a todas as tarefas
  all_answered_text: Ainda pode voltar e mudar uma resposta. Termine quando tudo estiver salvo.
  finish: Terminar
  no_script: Esta página precisa de JavaScript. Ative-o e recarregue a página.
  withdraw: Desistir deste estudo
  withdraw_text: Isto apaga todas as suas respostas, e você não poderá participar de novo. Se quiser só fazer uma pausa, feche a página e abra o seu link mais tarde.
  withdraw_confirm: Desistir e apagar as minhas respostas
  code: O seu código de conclusão
  return: Voltar ao Prolific
  finished: Agradecemos a sua participação
  finished_text: Todas as suas respostas estão salvas. Você terminou o estudo.
  already_finished: Você já terminou
  already_finished_text: As respostas e mudanças feitas depois de clicar em Terminar não são salvas. As respostas anteriores são mantidas.
  no_consent: Você não vai participar
  no_consent_text: Não guardamos nada sobre você. Agradecemos o seu tempo.
  screened_out: Você não pode continuar
  screened_out_text: As suas respostas sobre as instruções não foram as que este estudo exige. Agradecemos o seu tempo.
  withdrawn: Você desistiu do estudo
  withdrawn_text: As suas respostas foram apagadas, e este link já não funciona para você.
  full: Este estudo está completo
  full_text: Não há vagas no momento. Pode surgir uma, por isso tente abrir o seu link mais tarde.
  paused: Este estudo está em pausa
  paused_text: Abra o seu link mais tarde para continuar.
  closed: Este estudo foi encerrado
  closed_text: Não há mais tarefas para responder. Agradecemos o seu interesse.
  no_participant: Abra este estudo no Prolific
  no_participant_text: O link não inclui o seu ID do Prolific. Volte ao Prolific e abra o estudo por lá.
  not_found: Este link não funciona
  not_found_text: Verifique se o copiou por inteiro. Se sim, peça um novo a quem o enviou.
  form_expired: Essa página expirou
  form_expired_text: O seu último passo não foi registrado. Permita os cookies deste site e abra o estudo de novo.
  bad_request: Não funcionou
  bad_request_text: O seu último passo não foi registrado. Abra o estudo de novo e repita-o.
  server_error: Ocorreu um erro do nosso lado
  server_error_text: As respostas já salvas estão seguras. Tente de novo daqui a pouco.
  retry: Abrir o estudo de novo
  display: Opções do texto
  text_size: Tamanho do texto
  spacing: Espaçamento
  contrast: Contraste
  normal: Normal
  wide: Amplo
  wider: Mais amplo
  high: Alto
  cream: Fundo creme
  dark: Fundo escuro
  display_note: Estas opções são guardadas com as suas respostas.
  read_aloud: Ler em voz alta
  stop_reading: Parar a voz
  ready: Faça uma pausa agora, se precisar. O tempo começa a contar quando o texto aparece.
  show_text: Mostrar o texto
  finished_reading: Terminei de ler
script:
  task: Tarefa {number} de {total}
  practice: Treino {number} de {total}
  next: Próxima
  check: Verificar a minha resposta
  right: Está certo.
  wrong: Não é bem isso.
  saved: Todas as respostas salvas
  saving: Salvando…
  unsaved: "Ainda por salvar: {count}. Ficam neste dispositivo até a conexão voltar."
  fragile: "Ainda por salvar: {count}. Mantenha esta página aberta até a conexão voltar."
  loading: Aguardando a conexão
  refused: Não foi possível salvar essa resposta. Responda de novo.
  edited: Mudança ainda não salva
  rejected: Uma resposta não foi salva
  change_refused: Não foi possível salvar a sua mudança. A resposta anterior, mostrada aqui, foi mantida.
  withdrawal_failed: Não conseguimos confirmar a sua desistência, por isso as suas respostas podem continuar guardadas. Verifique a conexão e tente de novo. Se não funcionar, recarregue a página primeiro.
  up: Mover “{word}” para cima
  down: Mover “{word}” para baixo
  tie: Empatar “{word}” com a opção de cima
  moved: “{word}” está na posição {rank} de {total}.
  tied: “{word}” está empatada com “{other}” na posição {rank} de {total}.
