// Submits the withdrawal form by fetch, so that a failure leaves the page and its outbox intact.
import { formatMessage, getElement } from "./dom.js";
import { REQUEST_TIMEOUT_MS } from "./outbox.js";

// The status of an annotator's link after withdrawal. A captive portal responds with 200.
const HTTP_GONE = 410;

export function bindWithdrawalForm(onWithdrawn) {
  const form = getElement("withdraw");
  form?.addEventListener("submit", async (event) => {
    event.preventDefault();
    const button = form.querySelector("button");
    const error = getElement("withdraw-error");
    const body = new URLSearchParams(new FormData(form));
    body.set(button.name, button.value);
    button.disabled = error.hidden = true;
    const options = { method: "POST", body, signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) };
    const response = await fetch(location.href, options).catch(() => null);
    if (response?.status === HTTP_GONE) return onWithdrawn();
    button.disabled = false;
    Object.assign(error, { hidden: false, textContent: formatMessage("withdrawal_failed") });
    error.focus();
  });
}
