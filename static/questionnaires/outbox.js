// A queue of submissions, persisted in localStorage until the server acknowledges them. Each has
// its own key, so two tabs never overwrite each other. The server ignores duplicates.
export const REQUEST_TIMEOUT_MS = 15000;
const MIN_RETRY_DELAY_MS = 500;
const MAX_RETRY_DELAY_MS = 8000;

export class Outbox {
  pending = new Map();
  isDurable = true;
  isFailing = false;
  #isSending = false;
  #retryDelayMs = MIN_RETRY_DELAY_MS;
  #retryTimer;

  constructor({ url, secret, buildRequest, onResponse, onChange }) {
    Object.assign(this, { url, secret, buildRequest, onResponse, onChange });
    this.keyPrefix = `lexeval:${secret.slice(0, 8)}:`;
    this.#accessStorage((storage) => {
      for (const key of this.#listKeys(storage)) this.pending.set(key, JSON.parse(storage[key]));
    });
    addEventListener("online", () => this.flush());
  }

  // localStorage throws if it is disabled or full. The page then warns against closing it.
  #accessStorage(callback) {
    try {
      callback(localStorage);
    } catch {
      this.isDurable = false;
    }
  }

  #listKeys(storage) {
    return Object.keys(storage).filter((key) => key.startsWith(this.keyPrefix)).sort();
  }

  enqueue(submission) {
    const key = `${this.keyPrefix}${submission.revision}:${submission.position}`;
    this.pending.set(key, submission);
    this.#accessStorage((storage) => storage.setItem(key, JSON.stringify(submission)));
    this.onChange();
    this.flush();
  }

  // Also removes the entries that this annotator's other tabs have written.
  clear() {
    this.pending.clear();
    this.#accessStorage((storage) => this.#listKeys(storage).forEach((key) => storage.removeItem(key)));
  }

  #removeEntry(key) {
    this.pending.delete(key);
    this.#accessStorage((storage) => storage.removeItem(key));
  }

  // Sends one request at a time, oldest submission first, with exponential backoff on failure.
  // `onResponse` returns false to stop sending.
  async flush() {
    if (this.#isSending) return;
    clearTimeout(this.#retryTimer);
    const [key, submission] = this.pending.entries().next().value ?? [];
    const body = this.buildRequest(submission);
    if (!body) return;
    this.#isSending = true;
    const response = await this.#postRequest(body);
    this.#isSending = false;
    this.isFailing = !response;
    if (response) {
      this.#retryDelayMs = MIN_RETRY_DELAY_MS;
      if (key) this.#removeEntry(key);
      if (this.onResponse(response, submission) === false) return;
      this.flush();
    } else {
      this.#retryTimer = setTimeout(() => this.flush(), this.#retryDelayMs);
      this.#retryDelayMs = Math.min(this.#retryDelayMs * 2, MAX_RETRY_DELAY_MS);
    }
    this.onChange();
  }

  // Returns null unless the response is JSON with a `state`, which a proxy error or a captive
  // portal's page is not.
  async #postRequest(body) {
    try {
      const response = await fetch(this.url, {
        method: "POST",
        headers: { Authorization: `Bearer ${this.secret}`, "Content-Type": "application/json" },
        body: JSON.stringify(body),
        credentials: "omit",
        signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS),
      });
      const payload = await response.json();
      return payload.state ? payload : null;
    } catch {
      return null;
    }
  }
}
