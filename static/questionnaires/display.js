// Display settings are attributes of <html>. The server sets those that the study fixes.
const STORAGE_PREFIX = "lexeval-";
const panel = document.getElementById("display");
const button = panel.querySelector("button");
const { dataset } = document.documentElement;
let wasReadAloud = false;

// localStorage throws if it is disabled or full.
export function accessStorage(name, value) {
  try {
    if (value) localStorage[STORAGE_PREFIX + name] = value;
    return localStorage[STORAGE_PREFIX + name];
  } catch {}
}

for (const select of panel.querySelectorAll("select")) {
  select.value = accessStorage(select.name);
  if (!select.value) select.selectedIndex = 0;
  dataset[select.name] = select.value;
  select.onchange = () => accessStorage(select.name, (dataset[select.name] = select.value));
}
panel.hidden = false;

export function readDisplay() {
  const { text_size, spacing, contrast } = dataset;
  return { text_size, spacing, contrast, read_aloud: wasReadAloud };
}

// Other voices send the text to a speech service.
function findLocalVoice(language) {
  const getBase = (tag) => tag.toLowerCase().split(/[-_]/)[0];
  const voices = speechSynthesis.getVoices().filter((v) => v.localService && getBase(v.lang) === getBase(language));
  return voices.find((voice) => voice.lang === language) ?? voices[0];
}

if (button && window.speechSynthesis) {
  const updateButton = () => (button.hidden = !findLocalVoice(panel.dataset.language));
  speechSynthesis.onvoiceschanged = updateButton;
  updateButton();
  button.onclick = async () => {
    wasReadAloud = (await import("./speech.js")).toggleSpeech(button, findLocalVoice) || wasReadAloud;
  };
  addEventListener("taskchange", () => (wasReadAloud = false));
}

// The next person at this browser must not inherit the settings.
if ("clear" in panel.dataset) {
  for (const key of Object.keys(localStorage)) if (key.startsWith(STORAGE_PREFIX)) delete localStorage[key];
}
