// Number keys for rating scales. Loaded only where used.
const form = document.getElementById("answers");
const isUnanswered = (fieldset) => fieldset.matches(":has(:placeholder-shown), :has([type=radio]):not(:has(:checked))");

// Answers the focused scale, or else the first unanswered one, and focuses the next question.
// Returns whether `key` was handled.
export function answerByKey(key, target) {
  const fieldsets = [...form.querySelectorAll("fieldset")];
  const fieldset =
    target.closest("#answers fieldset") ?? fieldsets.find(isUnanswered) ?? fieldsets[0];
  if (fieldset.dataset.type === "slider" && /^\d$/.test(key)) {
    // The digit is then typed into the number input.
    const input = fieldset.querySelector("[type=number]");
    input.focus();
    input.select();
  }
  const point = fieldset.querySelector(`input[data-key="${CSS.escape(key)}"]`);
  if (!point) return false;
  point.click();
  const next = fieldsets[fieldsets.indexOf(fieldset) + 1];
  (next?.querySelector(":checked") ?? next?.querySelector("input, textarea") ?? point).focus();
  return true;
}
