// String children become text nodes, so sentence content is never parsed as markup.
export function createElement(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else node.setAttribute(name, value);
  }
  node.append(...children.flat().filter(Boolean));
  return node;
}

export const getElement = (id) => document.getElementById(id);
export const config = JSON.parse(getElement("setup").textContent);

export function formatMessage(key, values = {}) {
  return config.words[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

// Writes to the ARIA live region.
export function announceMessage(message) {
  getElement("announcer").textContent = message;
}
