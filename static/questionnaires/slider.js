// Sliders from 0 to 100. Loaded only where used.
const THUMB_WIDTH = 28;
const form = document.getElementById("answers");

// A slider's answer is its number input. While that is empty, the thumb is hidden.
export function syncSliders() {
  for (const range of form.querySelectorAll("[type=range]")) {
    const { value } = range.nextElementSibling;
    range.value = value || 50;
    range.setAttribute("aria-valuetext", value || range.dataset.unrated);
  }
}

// Returns the answer in a slider's number `input`, or "" unless it is an integer from 0 to 100.
export const readSlider = (input) => (input.value && input.validity.valid ? String(Math.abs(input.value)) : "");

// The element under a pointer that is down and has caused no input event.
let pressedElement;
form.addEventListener("pointerdown", ({ target, button }) => (pressedElement = !button && target));
form.addEventListener("input", ({ target }) => {
  if (target.type === "range") target.nextElementSibling.value = target.value;
  pressedElement = null;
  syncSliders();
});

// No input event follows a click on the hidden thumb, or on iOS a tap on the track.
// A touch that scrolls the page ends in pointercancel, so it sets nothing.
form.addEventListener("pointerup", ({ target, clientX }) => {
  if (target.type !== "range" || target !== pressedElement) return;
  const { left, width } = target.getBoundingClientRect();
  const fraction = (clientX - left - THUMB_WIDTH / 2) / (width - THUMB_WIDTH);
  target.value = 100 * (getComputedStyle(target).direction === "rtl" ? 1 - fraction : fraction);
  target.dispatchEvent(new Event("input", { bubbles: true }));
});
