// Building elements. A string always becomes a text node, so users' text stays text.

/** @typedef {Node | string | false | null} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | EventListener>} attributes
 *     A function listens to the event of its name.
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener(name, value);
    else if (value !== false) made.setAttribute(name, value === true ? "" : String(value));
  }
  fill(made, ...children);
  return made;
}

/** @param {Element} parent @param {...Child} children */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/**
 * @param {string} text
 * @param {() => unknown} action
 * @param {string} [kind]
 */
export function button(text, action, kind = "") {
  return element("button", { type: "button", class: kind, click: () => action() }, text);
}

/** @param {string} label @param {...Child} controls */
export function labelled(label, ...controls) {
  return element("label", {}, element("span", {}, label), ...controls);
}

/** @param {string} text @param {"empty" | "error" | "hint"} kind */
export function notice(text, kind) {
  return element("p", { class: kind, role: kind === "error" && "alert" }, text);
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** @param {Child[]} head @param {Child[][]} rows */
export function table(head, rows) {
  /** @param {"th" | "td"} tag @param {Child[]} cells */
  const row = (tag, cells) => element("tr", {}, ...cells.map((cell) => element(tag, {}, cell)));
  const body = rows.map((cells) => row("td", cells));
  const top = head.length > 0 && row("th", head);
  return element("div", { class: "scrolls" }, element("table", {}, top, ...body));
}

/**
 * @param {string} name
 * @param {Blob | string} source A string is an address.
 */
export function download(name, source) {
  const href = typeof source === "string" ? source : URL.createObjectURL(source);
  element("a", { href, download: name }).click();
  if (href !== source) setTimeout(() => URL.revokeObjectURL(href), 60000);
}
