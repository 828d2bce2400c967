// Reads the page's visible text aloud. Loaded on first use.
const BLOCKS = "main :is(h1, h2, p, legend, .option, .card-label)";
let restoreButton;

function stopSpeech() {
  restoreButton?.();
  restoreButton = null;
  speechSynthesis.cancel();
}

// Starts or stops speech, and returns whether it started. `findVoice(language)` may return no
// voice. Such a block is skipped, because the browser's default voice may be remote.
export function toggleSpeech(button, findVoice) {
  if (restoreButton) return stopSpeech();
  const utterances = [...document.querySelectorAll(BLOCKS)].flatMap((block) => {
    const voice = findVoice(block.closest("[lang]").lang);
    if (!voice || !block.offsetParent || block.closest("details, .keys, .unseen")) return [];
    return Object.assign(new SpeechSynthesisUtterance(block.innerText), { voice, lang: voice.lang });
  });
  if (!utterances.length) return false;
  const label = button.textContent;
  const restore = (restoreButton = () => (button.textContent = label));
  button.textContent = button.dataset.stop;
  // A cancelled utterance can end after the next one has started.
  utterances.at(-1).onend = utterances.at(-1).onerror = () => restoreButton === restore && stopSpeech();
  for (const utterance of utterances) speechSynthesis.speak(utterance);
  return true;
}

for (const type of ["taskchange", "phasechange", "pagehide"]) addEventListener(type, stopSpeech);
