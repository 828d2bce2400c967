// A reading task has three phases: ready, reading and questions. Only the second is timed.
import { accessStorage } from "./display.js";
import { config, createElement, getElement } from "./dom.js";

// An earlier click is the second half of a double click.
const MIN_READING_MS = 300;
const [form, texts, panel, button] = ["answers", "texts", "reading", "advance"].map(getElement);
const errorText = form.querySelector(".error").textContent;
const questions = createElement("div");
form.prepend(questions);
// Progress is also persisted, so that a reload neither resets the timer nor shows the text again.
const progressByKey = {};
let key, phase, startedAt, shownAt;

// Adds the time since the last call, and keeps timing only while the text is visible.
function updateTimer() {
  const now = performance.now();
  if (startedAt) progressByKey[key].milliseconds += now - startedAt;
  if (config.secret && (startedAt || phase === "questions")) accessStorage(key, JSON.stringify(progressByKey[key]));
  startedAt = phase === "reading" && !document.hidden && now;
}

function setPhase(newPhase) {
  phase = newPhase;
  progressByKey[key].isFinished = phase === "questions";
  updateTimer();
  texts.hidden = phase === "ready" || (phase === "questions" && config.hidesText);
  form.hidden = !(panel.hidden = phase === "questions");
  panel.firstElementChild.hidden = phase !== "ready";
  button.textContent = button.dataset[phase];
}

function createQuestion({ prompt, options }, index) {
  const labels = options.map((text, value) => {
    const input = createElement("input", { type: "radio", name: `choice-${index}`, value, "data-key": value + 1 });
    return createElement("label", { class: "option" }, input, text, createElement("kbd", { "aria-hidden": true, "data-key": value + 1 }));
  });
  return createElement(
    "fieldset",
    { "data-question": "_choices", "data-option": index, "data-required": "", "aria-describedby": `error-${index}` },
    createElement("legend", config.textLocale, prompt),
    createElement("p", { class: "error", id: `error-${index}`, hidden: "" }, errorText),
    createElement("div", { class: "options", ...config.textLocale }, labels),
  );
}

export function renderReading({ position, options, comprehension }, answers) {
  key = `reading:${config.secret?.slice(0, 8)}:${position}`;
  const submitted = answers._reading_milliseconds;
  if (submitted) progressByKey[key] = { milliseconds: +submitted, isFinished: true };
  else progressByKey[key] = JSON.parse(accessStorage(key) ?? null) ?? progressByKey[key] ?? { milliseconds: 0 };
  texts.replaceChildren(createElement("p", { class: "text", tabindex: -1 }, options[0]));
  questions.replaceChildren(...comprehension.map(createQuestion));
  setPhase(progressByKey[key].isFinished ? "questions" : "ready");
}

export const getReadingTime = () => (phase === "questions" ? String(Math.round(progressByKey[key].milliseconds)) : "");

export function advancePhase() {
  if (phase === "reading" && performance.now() - shownAt < MIN_READING_MS) return;
  shownAt = performance.now();
  setPhase(phase === "ready" ? "reading" : "questions");
  dispatchEvent(new Event("phasechange"));
  scrollTo(0, 0);
  (phase === "reading" ? texts.firstChild : getElement("counter")).focus({ preventScroll: true });
}

button.onclick = advancePhase;
document.addEventListener("visibilitychange", updateTimer);
for (const type of ["taskchange", "pagehide"]) addEventListener(type, () => phase === "reading" && setPhase("ready"));
