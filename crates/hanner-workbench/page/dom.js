// Builds elements. Whatever comes from a user or the server goes in as text, never as markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string)} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * @param {Node | string} label
 * @param {() => unknown} action
 * @param {Record<string, string>} attributes
 */
export function button(label, action, attributes = {}) {
  const element = make("button", attributes, label);
  element.addEventListener("click", action);
  return element;
}

/** An element of index.html. The type is an input's, as those are the ones asked for more. @param {string} id */
export function byId(id) {
  return /** @type {HTMLInputElement} */ (document.getElementById(id));
}

/**
 * Has a button ask for a file.
 * @param {string} buttonId
 * @param {string} inputId
 * @param {(file: File) => unknown} take
 */
export function asksForFile(buttonId, inputId, take) {
  const input = byId(inputId);
  byId(buttonId).addEventListener("click", () => input.click());
  input.addEventListener("change", () => {
    for (const file of [...(input.files ?? [])]) take(file);
    input.value = "";
  });
}
