// The labelled texts that stay in view above rating scales. Loaded only where used.
import { createElement, getElement } from "./dom.js";

const form = getElement("answers");
const texts = getElement("texts");
// These fieldsets are cloned for each output of a side-by-side task.
const templates = [...form.querySelectorAll("[data-per-option]")];
const sections = createElement("div");
form.prepend(sections);
for (const template of templates) template.remove();

// Keeps a focused question clear of the pinned texts, and lets the keyboard scroll a long text.
const resizeObserver = new ResizeObserver(() => {
  const outputHeights = [...sections.querySelectorAll(".pinned")].map((node) => node.offsetHeight);
  const { style } = document.documentElement;
  style.setProperty("--source-height", `${texts.offsetHeight}px`);
  style.setProperty("--pinned-height", `${texts.offsetHeight + Math.max(0, ...outputHeights)}px`);
  for (const text of document.querySelectorAll(".pinned .text")) {
    if (text.scrollHeight > text.clientHeight) text.tabIndex = 0;
  }
});

// `createText(caption, segments)` returns the element of one text.
export function renderOutputs(context, options, createText) {
  const { source, output } = texts.dataset;
  const outputs = options.map((segments, index) => {
    const node = createText(options.length > 1 ? `${output} ${index + 1}` : output, segments);
    node.classList.add("output");
    node.querySelector("b").id = `output-${index}`;
    return node;
  });
  texts.className = "pinned";
  texts.replaceChildren(createText(source, context), ...(templates.length ? [] : outputs));
  sections.replaceChildren(...(templates.length ? outputs.map(createSection) : []));
  resizeObserver.disconnect();
  for (const node of document.querySelectorAll(".pinned")) resizeObserver.observe(node);
}

function createSection(output, index) {
  const fieldsets = templates.map((template) => {
    const fieldset = template.cloneNode(true);
    for (const node of [fieldset, ...fieldset.querySelectorAll("*")]) {
      for (const name of ["id", "name", "aria-labelledby", "aria-describedby"]) {
        if (node.hasAttribute(name)) node.setAttribute(name, `${node.getAttribute(name)}-${index}`);
      }
    }
    fieldset.dataset.option = index;
    return fieldset;
  });
  const pinned = createElement("div", { class: "pinned" }, output);
  return createElement("section", { "aria-labelledby": `output-${index}` }, pinned, fieldsets);
}
