// Behaviour shared by researchers' pages: copy buttons, confirmations and job polling.

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  // The Clipboard API exists only in secure contexts: HTTPS and localhost.
  if (!navigator.clipboard) return prompt("Copy this:", button.dataset.copy);
  await navigator.clipboard.writeText(button.dataset.copy);
  const label = button.textContent;
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = label), 1500);
});

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

// The server applies a repeated submission once, but the second click of a double click would
// abort the first response, which may be the only one to hold a new token or a session cookie.
document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (event.detail > 1 && button?.type === "submit" && button.form) event.preventDefault();
});

const PENDING_JOB = "#job[data-pending]";

async function pollJob(delay) {
  const current = document.querySelector(PENDING_JOB);
  if (!current) return;
  const response = await fetch(location.href).catch(() => null);
  if (response && response.status < 500) {
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const updated = page.querySelector(PENDING_JOB);
    if (!updated) return location.reload();
    if (!updated.isEqualNode(current)) current.replaceChildren(...updated.childNodes);
  }
  setTimeout(pollJob, delay, Math.min(delay * 1.5, 2000));
}

setTimeout(pollJob, 300, 300);
