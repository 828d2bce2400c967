// The study form: shows the chosen protocol's settings and a task, and edits list entries.

const PREVIEW_DELAY_MS = 400;
const previewButton = document.getElementById("update-preview");
let previewTimer;

function showProtocolSettings() {
  const protocol = document.querySelector('[name="protocol"]:checked')?.value;
  for (const field of document.querySelectorAll("[data-protocols]")) {
    field.hidden = !field.dataset.protocols.split(" ").includes(protocol);
  }
  // A choice that the protocol does not offer would be refused, with its field out of sight.
  for (const option of document.querySelectorAll("option:checked")) {
    if (option.closest("[hidden]") && option.parentNode.options[0].value === "") option.parentNode.value = "";
  }
}

function updatePreview() {
  // A new frame each time, because navigating the old one would add to the browser's history.
  const frame = document.querySelector("iframe[name=task-preview]");
  const replacement = frame.cloneNode();
  frame.remove();
  previewButton.after(replacement);
  previewButton.form.requestSubmit(previewButton);
}

function schedulePreview() {
  clearTimeout(previewTimer);
  previewTimer = setTimeout(updatePreview, PREVIEW_DELAY_MS);
}

showProtocolSettings();
addEventListener("pageshow", showProtocolSettings); // After the browser has restored the form.
document.addEventListener("change", showProtocolSettings);

previewButton.hidden = true;
addEventListener("pageshow", schedulePreview);
previewButton.form.addEventListener("input", schedulePreview);
// A preview that started after this would cancel the form's own submission.
previewButton.form.addEventListener("submit", () => clearTimeout(previewTimer));

// The server skips the indexes of removed entries.
document.addEventListener("click", ({ target }) => {
  const list = target.closest(".rows");
  if (target.matches("[data-add-row]")) {
    const total = list.querySelector('[name$="-TOTAL_FORMS"]');
    const template = list.querySelector("template");
    template.insertAdjacentHTML("beforebegin", template.innerHTML.replaceAll("__prefix__", total.value++));
    template.previousElementSibling.querySelector("input, select, textarea").focus();
  } else if (target.matches("[data-remove-row]")) {
    target.closest(".row").remove();
    list.querySelector("[data-add-row]").focus();
    schedulePreview();
  }
});
