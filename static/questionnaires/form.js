// Renders a task, and reads and writes the values of its answer and flag forms.
import { createElement, getElement } from "./dom.js";

const form = getElement("answers");
const flagInput = getElement("flag").elements.note;
const rankingQuestion = form.querySelector("[data-type=ranking]");
// Loaded on demand, to keep each protocol's page small.
const rankingModule = rankingQuestion && (await import("./ranking.js"));
const scaleKeys = form.querySelector(".points, .slider") && (await import("./scale_keys.js"));
const slider = form.querySelector(".slider") && (await import("./slider.js"));
// After the queries above, because it detaches the fieldsets of a side-by-side task.
const rating = getElement("texts").dataset.source && (await import("./rating.js"));
const reading = getElement("reading") && (await import("./reading.js"));
const confirmCheckbox = form.querySelector(".confirm input");
let ranking;

// Segments at odd indexes are highlighted.
const highlightSegments = (segments) =>
  segments.map((segment, index) => (index % 2 && segment ? createElement("mark", {}, segment) : segment));
const createText = (caption, segments) =>
  createElement("p", { class: "text" }, createElement("b", {}, caption), highlightSegments(segments));
// A side-by-side task has a fieldset per question and output, with the output's index as `option`.
const listQuestions = () => [...form.querySelectorAll("fieldset")];
const getField = (question) => form.elements[question.querySelector("[name]").name];
const isInitialOrder = (ranks) => ranks.every((rank, index) => rank === index + 1);

export function renderTask(task, { answers = {}, flag = "" } = {}) {
  const { context, options } = task;
  form.reset();
  showValidationErrors([]);
  const texts = getElement("texts");
  const labels = options.map(highlightSegments);
  texts.replaceChildren(context.length ? createElement("p", { class: "text" }, highlightSegments(context)) : "");
  if (reading) {
    reading.renderReading(task, answers);
  } else if (texts.dataset.source) {
    rating.renderOutputs(context, options, createText);
  } else if (rankingQuestion) {
    renderRanking(labels, answers);
  } else if (context.length) {
    texts.append(...labels.map((label) => createElement("p", { class: "text word" }, label)));
  } else {
    const captions = [texts.dataset.first, texts.dataset.second];
    texts.append(...options.map((segments, index) => createText(captions[index], segments)));
  }
  for (const question of listQuestions()) {
    const { question: name, option } = question.dataset;
    if (question === rankingQuestion || !Object.hasOwn(answers, name)) continue;
    getField(question).value = option ? answers[name][option] : answers[name];
  }
  slider?.syncSliders();
  flagInput.value = flag;
  getElement("problem").open = Boolean(flag);
}

function renderRanking(labels, answers) {
  const ranks = answers[rankingQuestion.dataset.question];
  ranking = new rankingModule.Ranking(labels, "ties" in rankingQuestion.dataset, ranks);
  rankingQuestion.querySelector("ol").replaceWith(ranking.list);
  // The server omits `_confirmed`: it stores the initial order only if that was confirmed.
  confirmCheckbox.checked = Boolean(ranks) && isInitialOrder(ranks) && answers._confirmed !== false;
  confirmCheckbox.parentNode.hidden = !confirmCheckbox.checked;
}

// Returns `answers` by question name, the `flag` note, and the fieldsets that lack an answer.
export function readForm() {
  const answers = {};
  const unanswered = listQuestions().filter((question) => {
    const { question: name, option } = question.dataset;
    if (question === rankingQuestion) {
      answers[name] = ranking.ranks;
      const needsConfirmation = isInitialOrder(answers[name]);
      answers._confirmed = needsConfirmation && confirmCheckbox.checked;
      return needsConfirmation && !confirmCheckbox.checked;
    }
    const field = getField(question);
    const value = field.type === "number" ? slider.readSlider(field) : field.value.trim();
    answers[name] = option ? [...(option > 0 ? answers[name] : []), value] : value;
    return !value && "required" in question.dataset;
  });
  if (reading) answers._reading_milliseconds = reading.getReadingTime();
  return { answers, flag: flagInput.value.trim(), unanswered };
}

export function showValidationErrors(unanswered) {
  for (const question of listQuestions()) {
    question.querySelector(".error").hidden = !unanswered.includes(question);
  }
  if (unanswered.includes(rankingQuestion)) confirmCheckbox.parentNode.hidden = false;
  unanswered[0]?.querySelector("input, textarea").focus();
}

form.addEventListener("input", ({ target }) => {
  target.closest("fieldset").querySelector(".error").hidden = true;
});

// Digits match on `event.code`, because an AZERTY layout needs Shift to type them.
addEventListener("keydown", (event) => {
  const { target, key, code } = event;
  if (event.repeat && key === "Enter") return event.preventDefault();
  if (event.ctrlKey || event.metaKey || event.altKey || getElement("task").hidden) return;
  if (!getElement("shortcuts").checked || target.matches("select, textarea, [type=text], [type=number]")) return;
  const shortcut = code.startsWith("Digit") ? code.at(-1) : key.toLowerCase();
  const option = !form.hidden && form.querySelector(`[aria-keyshortcuts="${CSS.escape(shortcut)}"]`);
  if (option) {
    option.click();
    option.focus();
  } else if (key === "Enter" && !target.matches("button, summary, a")) {
    if (form.hidden) reading.advancePhase();
    else form.requestSubmit();
  } else if (form.hidden || !scaleKeys?.answerByKey(shortcut, target)) return;
  event.preventDefault();
});
