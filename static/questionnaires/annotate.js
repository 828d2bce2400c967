// Controller of the task page. Tasks are prefetched and submissions are sent in the background,
// so navigation does not block on the network.
import { readDisplay } from "./display.js";
import { announceMessage, config, createElement, formatMessage, getElement } from "./dom.js";
import { readForm, renderTask, showValidationErrors } from "./form.js";
import { Outbox } from "./outbox.js";
import { bindWithdrawalForm } from "./withdrawal.js";

const PREFETCH_COUNT = 30;
// The study's status, or "finished" once this annotator has pressed Finish in another tab.
const PAGE_STATES = ["open", "paused", "closed", "finished"];
// These maps are keyed by position. A draft is form input that has not been submitted.
const tasks = new Map(config.tasks.map((task) => [task.position, task]));
const submissions = new Map();
const drafts = new Map();
const rejectedPositions = new Set();
let { position, state: pageState } = config;
// `baseline` is the form's content for the latest submission, or null while no task is shown.
let baseline, renderedAt, needsFeedback, isLoading;

// The preview has no secret and sends no requests.
const outbox =
  config.secret && new Outbox({ ...config, buildRequest, onResponse: handleResponse, onChange: updateSaveStatus });

const getLatestSubmission = () => submissions.get(position) ?? tasks.get(position)?.given;
const serializeForm = ({ answers, flag }) => JSON.stringify([answers, flag]);
const isFormDirty = () => Boolean(baseline) && serializeForm(readForm()) !== serializeForm(baseline);
const hasUnsavedEdit = () => Boolean(getLatestSubmission()) && isFormDirty();

// Returns the request body, or undefined if there is nothing to submit or fetch.
function buildRequest(answer) {
  let start = position;
  while (tasks.has(start)) start++;
  const missingCount = pageState === "open" ? Math.min(config.total, position + PREFETCH_COUNT) - start : 0;
  if (isLoading && missingCount > 0 && !answer) return { start, count: Math.min(missingCount, 10) };
  return answer && { answer, start, count: isLoading ? 0 : Math.max(0, Math.min(missingCount, 2)) };
}

function handleResponse(response, submission) {
  if (response.state === "refused") return submission ? handleRejection(submission) : false;
  if (!PAGE_STATES.includes(response.state)) return endSession();
  for (const task of response.tasks) if (!tasks.has(task.position)) tasks.set(task.position, task);
  const hasStateChanged = pageState !== response.state;
  pageState = response.state;
  if (hasStateChanged || (isLoading && tasks.has(position))) navigateTo(position);
}

// Evicts the task and refetches it, so that the form shows the answer that the server holds.
function handleRejection(submission) {
  if (submissions.get(submission.position)?.revision > submission.revision) return;
  saveDraft();
  for (const cache of [tasks, submissions, drafts]) cache.delete(submission.position);
  rejectedPositions.add(submission.position);
  navigateTo(submission.position);
}

// The server accepts no more answers from this annotator. The reloaded page gives the reason.
function endSession() {
  baseline = null;
  outbox.clear();
  location.reload();
  return false;
}

function updateSaveStatus() {
  if (!outbox) return;
  const count = outbox.pending.size;
  const isStalled = count > 0 && outbox.isFailing;
  const status = getElement("saved");
  let key = count ? "saving" : "saved";
  if (rejectedPositions.size) key = "rejected";
  if (hasUnsavedEdit()) key = "edited";
  if (isStalled) key = outbox.isDurable ? "unsaved" : "fragile";
  status.textContent = key === "saved" && pageState === "finished" ? "" : formatMessage(key, { count });
  if (isStalled !== status.classList.contains("unsaved")) announceMessage(status.textContent);
  status.classList.toggle("unsaved", isStalled);
  getElement("finish").querySelector("button").disabled = count > 0;
}

function formatCounter() {
  const { practice, total } = config;
  return position < practice
    ? formatMessage("practice", { number: position + 1, total: practice })
    : formatMessage("task", { number: position - practice + 1, total: total - practice });
}

function saveDraft() {
  if (isFormDirty()) drafts.set(position, readForm());
  baseline = null;
}

// Returns the id of the element to show, or null while the task is being fetched.
function selectScreen() {
  if (position >= config.total && pageState !== "finished") return "end";
  if (pageState !== "open") return pageState;
  return tasks.has(position) ? "task" : null;
}

function navigateTo(newPosition) {
  saveDraft();
  dispatchEvent(new Event("taskchange"));
  position = newPosition;
  const screenId = selectScreen();
  isLoading = !screenId;
  for (const node of document.querySelectorAll("[data-screen]")) node.hidden = node.id !== screenId;
  const counter = getElement("counter");
  counter.textContent = isLoading ? formatMessage("loading") : getElement(screenId).dataset.screen || formatCounter();
  getElement("back").hidden = !position || pageState !== "open";
  getElement("finish").hidden = !["end", "closed", "finished"].includes(screenId);
  document.querySelector("progress").value = position;
  Object.assign(getElement("refused"), {
    hidden: screenId !== "task" || !rejectedPositions.has(position),
    textContent: formatMessage(getLatestSubmission() ? "change_refused" : "refused"),
  });
  if (screenId === "task") startTask(tasks.get(position));
  updateSaveStatus();
  scrollTo(0, 0);
  const textInput = screenId === "task" && document.querySelector("#answers [type=text]");
  // In the study form's frame, the focus stays with the form.
  if (window === top) (textInput || counter).focus({ preventScroll: true });
  if (isLoading) outbox.flush();
}

// The texts' language may differ from the page's. Built-in practice tasks are in the page's.
function applyTextLocale() {
  const locale = position < config.practice ? config.practiceLocale : config.textLocale;
  for (const node of document.querySelectorAll("#task .text, .card-label, #answers [type=text]")) Object.assign(node, locale);
  const { lang, dir } = document.documentElement;
  for (const caption of document.querySelectorAll("#task .text b")) Object.assign(caption, { lang, dir });
}

function startTask(task) {
  renderTask(task, getLatestSubmission());
  baseline = readForm();
  if (drafts.has(position)) renderTask(task, drafts.get(position));
  drafts.delete(position);
  applyTextLocale();
  needsFeedback = Boolean(task.passing);
  getElement("feedback").hidden = true;
  getElement("next").textContent = formatMessage(needsFeedback ? "check" : "next");
  renderedAt = performance.now();
}

// Enqueues a revision, unless `values` equal the latest submission.
function submitValues(values) {
  const previous = getLatestSubmission();
  const isUnchanged = previous && serializeForm(values) === serializeForm(baseline);
  baseline = null;
  rejectedPositions.delete(position);
  if (isUnchanged) return;
  // A timestamp, so that two tabs do not assign one revision to different answers.
  const revision = Math.max(Date.now(), (previous?.revision ?? 0) + 1);
  const milliseconds = Math.round(performance.now() - renderedAt) + (previous?.milliseconds ?? 0);
  const submission = { position, revision, answers: values.answers, milliseconds, flag: values.flag, display: readDisplay() };
  submissions.set(position, submission);
  outbox?.enqueue(submission);
}

// Whether the latest submission has answers, rather than only a flag.
const hasSubmittedAnswers = () => Object.keys(getLatestSubmission()?.answers ?? {}).length > 0;

function showFeedback({ passing, feedback }, answers) {
  const normalize = (answer) => String(answer).toLowerCase();
  const isCorrect = Object.entries(passing).every(([name, accepted]) =>
    accepted.map(normalize).includes(normalize(answers[name])),
  );
  const result = isCorrect ? "right" : "wrong";
  const notice = Object.assign(getElement("feedback"), { className: `notice ${result}`, hidden: false });
  notice.replaceChildren(createElement("strong", {}, formatMessage(result)), " ", feedback);
  notice.focus();
  getElement("next").textContent = formatMessage("next");
  needsFeedback = false;
}

getElement("answers").addEventListener("submit", (event) => {
  event.preventDefault();
  const values = readForm();
  showValidationErrors(values.unanswered);
  if (values.unanswered.length) return;
  if (needsFeedback) return showFeedback(tasks.get(position), values.answers);
  submitValues(values);
  navigateTo(position + 1);
});

// A flag on an incomplete form keeps the previously submitted answers.
getElement("flag").addEventListener("submit", (event) => {
  event.preventDefault();
  const values = readForm();
  if (values.unanswered.length) values.answers = hasSubmittedAnswers() ? baseline.answers : {};
  submitValues(values);
  navigateTo(position + 1);
});

// Back submits an edit of a submitted task. Input on an unsubmitted task becomes a draft.
getElement("back").addEventListener("click", () => {
  if (hasUnsavedEdit()) {
    const values = readForm();
    if (values.unanswered.length && !hasSubmittedAnswers() && values.flag) values.answers = {};
    else if (values.unanswered.length) return showValidationErrors(values.unanswered);
    submitValues(values);
  }
  navigateTo(position - 1);
});

getElement("task").addEventListener("input", updateSaveStatus);
addEventListener("beforeunload", (event) => {
  if (outbox && (hasUnsavedEdit() || (outbox.pending.size && !outbox.isDurable))) event.preventDefault();
});
bindWithdrawalForm(endSession);

for (const submission of outbox?.pending.values() ?? []) submissions.set(submission.position, submission);
while (getLatestSubmission()) position++;
navigateTo(position);
outbox?.flush();
