consent: |-
  This research studies how to make texts easier to read. You will read short sentences and answer questions about them.

  We record your answers and how long each one takes. They may be published for research under a code, never under your name.

  Taking part is voluntary. You can stop at any time, and you can withdraw, which erases your answers.

questions:
  meaning:
    prompt: Do the two sentences mean the same?
    labels: {yes: Yes, no: No}
  simplicity:
    prompt: Which sentence is simpler?
    labels: {first: The first, second: The second, equal: Equally simple}
  first_simpler:
    prompt: Is the first sentence simpler than the second?
    labels: {yes: Yes, no: No}
  grammaticality:
    prompt: Which sentences are grammatical?
    labels: {both: Both, first: Only the first, second: Only the second, neither: Neither}
  complexity:
    prompt: How hard is the marked word?
    labels: {simple: Simple, neither: Neither simple nor complex, complex: Complex}
  validity:
    prompt: Can this word replace the marked one?
    labels: {yes: Accept, no: Reject}
  ranking:
    prompt: Put these in order, with the simplest at the top.
    ends: [Simplest, Hardest]
  suggestion:
    prompt: Type a simpler word that could replace the marked one.
  difficulty:
    prompt: How hard is the marked word to understand?
    labels: {1: Very easy, 2: Easy, 3: Neutral, 4: Difficult, 5: Very difficult}
  rate_meaning:
    prompt: The rewrite keeps the meaning of the original.
    labels: &agreement {1: Strongly disagree, 2: Disagree, 3: Neutral, 4: Agree, 5: Strongly agree}
  rate_fluency:
    prompt: The rewrite is fluent and grammatical.
    labels: *agreement
  rate_simplicity:
    prompt: The rewrite is easier to understand than the original.
    labels: *agreement
  ease:
    prompt: How easy was the text to understand?
    labels: {1: Very hard, 2: Hard, 3: Neutral, 4: Easy, 5: Very easy}

notes:
  hidden_text: The text disappears before the questions, and you cannot see it again.
  simplicity: Then say which is simpler, that is, easier to understand for someone who finds reading hard. Answer this even when the meaning differs. If neither is easier, choose “Equally simple”.
  first_simpler: Then say whether the first is simpler, that is, easier to understand for someone who finds reading hard. Answer this even when the meaning differs. If they are equally simple, answer “No”.
  grammaticality: Last, say which sentences are grammatical. Look at their form alone, not at what they mean.
  ties: If two are equally simple, you can give them the same place.
  no_ties: Each needs a place of its own. If two seem equally simple, follow your first impression.
  rate_meaning: For meaning, ask whether the main facts are kept and nothing false is added. Leaving out a minor detail matters little.
  rate_fluency: For fluency, look only at the rewrite’s grammar and whether it reads naturally.
  rate_simplicity: For simplicity, think of someone who finds reading hard. A rewrite that changes nothing is not easier.
  side_by_side: A task can have several rewrites, in no particular order. Rate each one.

# For generated checks that must be rated complex. Each has a Zipf frequency under 2 in wordfreq.
rare_words: [sesquipedalian, pusillanimity, tergiversation, obnubilation, crepitation, recrudescence, grandiloquence, circumlocution]

protocols:
  pairs:
    title: Compare two sentences
    instructions: |-
      You will see two sentences at a time. The words to compare are marked. The sentences come in no particular order.

      First say whether they mean the same. A small change of tone does not matter; a change in the facts does.
    check_note: Some pairs are identical, and some sentences make little sense. Answer these like any other, without reporting a problem.
    example:
      sentence: The concert will commence at eight.
      rewritten: The concert will start at eight.
      expected: {meaning: yes, simplicity: simpler}
      feedback: Both sentences say the same thing. The one with “start” is simpler, because more people know that word than “commence”.
    comprehension:
      - prompt: When do two sentences mean the same?
        options: [When they are equally long, When they give the same facts, When both are easy to read]
        answer: When they give the same facts
    practice:
      - sentence: They purchased a house near the river.
        rewritten: They bought a house near the river.
        expected: {meaning: yes, simplicity: simpler}
        feedback: “Purchased” and “bought” mean the same, and “bought” is the simpler word.
      - sentence: The doctor alleviated the pain.
        rewritten: The doctor caused the pain.
        expected: {meaning: no}
        feedback: To alleviate pain is to make it less, so the two sentences give different facts.
  complexity:
    title: Rate a word
    instructions: |-
      You will see one sentence at a time, with one word marked. Say how hard that word is to understand in its sentence.

      A simple word is one that almost everybody knows. A complex word would stop someone who finds reading hard. Rate the marked word alone, not the whole sentence.
    check_note: Some marked words are very common, and some do not fit their sentence. Rate these like any other, without reporting a problem.
    example:
      sentence: Her fame turned out to be ephemeral.
      target: ephemeral
      expected: {complexity: complex}
      feedback: “Ephemeral” is complex. It is rare, and many readers would have to look it up.
    comprehension:
      - prompt: What will you rate?
        options: [The whole sentence, The spelling, The marked word]
        answer: The marked word
    practice:
      - sentence: The subpoena was delivered to his house.
        target: house
        expected: {complexity: simple}
        feedback: The sentence has a hard word, but the marked one, “house”, is simple.
  difficulty:
    title: Rate a word
    instructions: |-
      You will see one text at a time, with one word or phrase marked. Say how hard it is to understand in its context.

      A very easy word is very familiar. A very difficult word is one that you have never seen, or that stays unclear. Rate the marked word alone, not the whole text.
    check_note: Some marked words are very common, and some do not fit their sentence. Rate these like any other, without reporting a problem.
    example:
      sentence: Her fame turned out to be ephemeral.
      target: ephemeral
      expected: {difficulty: high}
      feedback: “Ephemeral” is complex. It is rare, and many readers would have to look it up.
    comprehension:
      - prompt: What will you rate?
        options: [The whole sentence, The spelling, The marked word]
        answer: The marked word
    practice:
      - sentence: The subpoena was delivered to his house.
        target: house
        expected: {difficulty: low}
        feedback: The sentence has a hard word, but the marked one, “house”, is simple.
  validation:
    title: Check a replacement
    instructions: |-
      You will see a sentence with one word marked, and a word that might replace it. Accept it if the sentence would keep its meaning.

      A slightly more general or more specific word is fine if it fits, and so is a more or less formal one. It does not have to be simpler. Ignore small changes that nearby words would need, such as “a” to “an”.
    check_note: If the word is the same as the marked one, accept it. If it makes no sense, reject it. Neither is a problem to report.
    example:
      sentence: They sat on the bank and watched the boats.
      target: bank
      candidates: [lender]
      expected: {validity: no}
      feedback: Reject it. A bank can be a lender, but here it is the side of a river. “Shore” would be accepted.
    comprehension:
      - prompt: When should you accept a word?
        options: [When it is shorter, When the sentence keeps its meaning, When it is more common]
        answer: When the sentence keeps its meaning
    practice:
      - sentence: We need help to finish the work.
        target: help
        candidates: [assistance]
        expected: {validity: yes}
        feedback: “Assistance” is harder than “help”, but the meaning is kept, so it is accepted.
  ranking:
    title: Put words in order
    instructions: |-
      You will see a sentence and some words for the marked place in it. Put the simplest at the top and the hardest at the bottom.

      A word is simpler if someone who finds reading hard would understand it more easily. The list starts in a random order.
    example:
      sentence: They live in a huge house.
      target: huge
      candidates: [big, enormous, gargantuan]
      feedback: “Big” goes at the top, since everybody knows it. “Enormous” comes next, and the rare “gargantuan” goes at the bottom.
    comprehension:
      - prompt: What goes at the top of the list?
        options: [The hardest, The longest, The simplest]
        answer: The simplest
    practice:
      - sentence: The children were glad to see her.
        target: glad
        candidates: [happy, delighted, exultant]
        feedback: “Happy” is the simplest, then “delighted”. “Exultant” is the hardest.
    whole_sentences:
      title: Put sentences in order
      instructions: |-
        You will see several versions of a sentence, with their differences marked. Put the simplest at the top and the hardest at the bottom.

        A sentence is simpler if someone who finds reading hard would understand it more easily. The list starts in a random order.
      example:
        sentence: They bought a big house.
        candidates: [They bought a big house., They purchased a big house., They purchased a gargantuan house.]
        feedback: The sentence with “bought” and “big” goes at the top. The one with both “purchased” and “gargantuan” goes at the bottom.
      practice:
        - sentence: The show starts soon.
          candidates: [The show starts soon., The show commences soon., The show commences imminently.]
          feedback: “Starts soon” is the simplest, and “commences imminently” the hardest.
  suggestion:
    title: Suggest a simpler word
    instructions: |-
      You will see a sentence with one word marked. Type a simpler word that could take its place and keep the meaning.

      Write it in the form that fits the sentence. Use a short phrase only if no single word will do. If you can think of nothing simpler, type the marked word again.
    example:
      sentence: She purchased two tickets.
      target: purchased
      expected: {suggestion: [bought, got]}
      feedback: “Bought” is a good answer. It is simpler, it keeps the meaning, and it is in the past tense, as “purchased” is.
    comprehension:
      - prompt: What should you type?
        options: [A simpler word with the same meaning, The opposite of the word, The whole sentence]
        answer: A simpler word with the same meaning
    practice:
      - sentence: The lesson will commence at nine.
        target: commence
        expected: {suggestion: [start, begin]}
        feedback: “Start” and “begin” both fit, and both are simpler.
  rating:
    title: Rate a rewrite
    instructions: You will see an original text and a rewrite of it. Read both, then rate the rewrite. Answer each question by itself.
    check_note: Some rewrites are identical to the original, and some texts make no sense. Rate these like any other, without reporting a problem.
    example:
      sentence: The concert will commence at eight.
      rewritten: The concert will start at eight.
      expected: {meaning: high, fluency: high, simplicity: high}
      feedback: This rewrite deserves high ratings. It gives the same facts, reads naturally and uses a more common word.
    comprehension:
      - prompt: What will you rate?
        options: [The original, The topic, The rewrite]
        answer: The rewrite
    practice:
      - sentence: The doctor alleviated the pain.
        rewritten: The doctor caused the pain.
        expected: {meaning: low}
        feedback: The rewrite gives different facts, so its meaning gets a low rating.
      - sentence: They purchased a house near the river.
        rewritten: They buyed house a near river the.
        expected: {fluency: low}
        feedback: The rewrite has several errors of grammar, so its fluency gets a low rating.
      - sentence: The municipality prohibited the utilisation of vehicles.
        rewritten: The town banned cars.
        expected: {simplicity: high}
        feedback: The rewrite is shorter and uses common words, so its simplicity gets a high rating.
  reading:
    title: Read a text
    instructions: |-
      You will read one text at a time. Read at your own pace, and press the button as soon as you have finished. We measure the time, but this is not a race.

      Then answer some questions about the text, and say how easy it was. If you are not sure, choose your best guess. We are testing the texts, not you.
    example:
      sentence: The library closes early on Fridays.
      expected: {ease: 1-5}
      feedback: "A question on this text could be: “On which day does the library close early?”"
    comprehension:
      - prompt: What should you do when you have read a text?
        options: [Wait, Press the button, Close the page]
        answer: Press the button
    practice:
      - sentence: The bus stops in front of the school.
        expected: {ease: 1-5}
        feedback: "Any rating is fine: it is your opinion. The next texts also have questions on what they say."

page:
  before: Before you start
  consent: I agree to take part
  decline: I do not agree
  background: About you
  optional: optional
  continue: Continue
  instructions: Instructions
  example: An example
  comprehension: Check that you have understood
  comprehension_hint: You have two tries.
  comprehension_wrong: That was not right. Read the instructions again. You have one more try.
  missing: Some questions still need an answer.
  required: Answer this question.
  start: Start
  back: Back
  first: First sentence
  second: Second sentence
  source: Original
  output: Rewrite
  unrated: Not rated yet
  scale_keys: Press a number to answer one question and move to the next.
  ranking_hint: Drag each one by its numbered handle, or use its arrow buttons.
  ties_hint: The = button ties it with the one above.
  ranking_keys: With a keyboard, Tab to one and move it with the up and down arrow keys.
  untouched: You have not moved anything. Change the order, or confirm it.
  confirm: This order is my answer
  shortcuts: Choose an answer with its key, and go on with Enter
  flag: Report a problem with this task
  flag_prompt: What is wrong with it?
  flag_send: Report and go on
  all_answered: You have answered every task
  all_answered_text: You can still go back and change an answer. Finish once everything is saved.
  finish: Finish
  no_script: This page needs JavaScript. Switch it on and reload.
  withdraw: Withdraw from this study
  withdraw_text: This erases all your answers, and you cannot take part again. To take a break instead, close the page and open your link later.
  withdraw_confirm: Withdraw and erase my answers
  code: Your completion code
  return: Return to Prolific
  finished: Thank you
  finished_text: All your answers are saved. You have finished the study.
  already_finished: You have already finished
  already_finished_text: Answers and changes made after you pressed Finish are not saved. Your earlier answers are kept.
  no_consent: You are not taking part
  no_consent_text: We have stored nothing about you. Thank you for your time.
  screened_out: You cannot continue
  screened_out_text: Your answers on the instructions were not the ones that this study needs. Thank you for your time.
  withdrawn: You have withdrawn
  withdrawn_text: Your answers have been erased, and this link no longer works for you.
  full: This study is full
  full_text: There is no free place at the moment. One may come free, so you can try your link again later.
  paused: This study is paused
  paused_text: Open your link again later to go on.
  closed: This study has closed
  closed_text: It has no more tasks to answer. Thank you for your interest.
  no_participant: Open this study from Prolific
  no_participant_text: The link does not include your Prolific ID. Go back to Prolific and open the study there.
  not_found: This link does not work
  not_found_text: Check that you copied all of it. If you did, ask the person who sent it for a new one.
  form_expired: That page has expired
  form_expired_text: Your last step was not recorded. Allow cookies for this site, then open the study again.
  bad_request: That did not work
  bad_request_text: Your last step was not recorded. Open the study again and repeat it.
  server_error: Something went wrong on our side
  server_error_text: The answers already saved are safe. Try again in a moment.
  retry: Open the study again
  display: Text settings
  text_size: Text size
  spacing: Spacing
  contrast: Contrast
  normal: Normal
  wide: Wide
  wider: Wider
  high: High
  cream: Cream background
  dark: Dark background
  display_note: These settings are recorded with your answers.
  read_aloud: Read aloud
  stop_reading: Stop the voice
  ready: Take a break now if you need one. The timer starts when the text appears.
  show_text: Show the text
  finished_reading: I have finished reading
script:
  task: Task {number} of {total}
  practice: Practice {number} of {total}
  next: Next
  check: Check my answer
  right: That is right.
  wrong: Not quite.
  saved: All answers saved
  saving: Saving…
  unsaved: "Not saved yet: {count}. Kept on this device until the connection is back."
  fragile: "Not saved yet: {count}. Keep this page open until the connection is back."
  loading: Waiting for the connection
  refused: That answer could not be saved. Please give it again.
  edited: Change not saved yet
  rejected: An answer was not saved
  change_refused: Your change could not be saved. Your earlier answer, shown here, is kept.
  withdrawal_failed: We could not confirm your withdrawal, so your answers may still be stored. Check your connection and try again. If that fails, reload the page first.
  up: Move “{word}” up
  down: Move “{word}” down
  tie: Tie “{word}” with the one above
  moved: “{word}” is in place {rank} of {total}.
  tied: “{word}” is tied with “{other}” in place {rank} of {total}.
