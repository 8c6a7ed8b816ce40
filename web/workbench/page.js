// What the workbench's pages share.
import { element, fill, messageOf, notice } from "web/dom.js";

/**
 * @typedef {object} Page
 * @property {HTMLElement} root
 * @property {(jobs: import("web/workbench/api.js").Job[]) => Promise<void>} [follow] At each poll.
 * @property {() => boolean} [hasUnsavedText]
 */

/** A place for what goes wrong in the actions that it wraps. */
export function faultLine() {
  const root = element("div");
  /** @param {() => Promise<unknown>} action */
  const guard = (action) => async () => {
    fill(root);
    await action().catch((error) => {
      fill(root, notice(messageOf(error), "error"));
      root.scrollIntoView({ block: "center" });
    });
  };
  return { root, guard };
}

/** @param {string} title @param {...import("web/dom.js").Child} children */
export function card(title, ...children) {
  return element("section", { class: "card" }, element("h3", {}, title), ...children);
}

/** @param {string} title @param {...import("web/dom.js").Child} actions */
export function heading(title, ...actions) {
  return element("div", { class: "heading" }, element("h1", {}, title), ...actions);
}

/**
 * @param {string} path
 * @param {string} text
 * @param {number} [line]
 */
export function fileLink(path, text, line) {
  return element("a", { href: `#file/${encodeURIComponent(path)}${line ? `/${line}` : ""}` }, text);
}

/** @param {number} bytes */
export function sizeText(bytes) {
  const power = Math.max(0, Math.floor(Math.log10(bytes) / 3));
  const unit = ["bytes", "kB", "MB", "GB", "TB"][power];
  return `${Number((bytes / 1000 ** power).toPrecision(3))} ${unit}`;
}

/**
 * The place in a message that reads `file:line: cause`.
 * @param {string} message
 */
export function placeIn(message) {
  const found = /^(warning: )?(.+?):(\d+): /.exec(message);
  if (!found) return null;
  /** @type {string[]} */
  const parts = [];
  for (const part of found[2].split("/")) {
    if (part === "..") parts.pop();
    else if (part !== ".") parts.push(part);
  }
  const cause = message.slice(found[0].length);
  return { path: parts.join("/"), line: Number(found[3]), cause, isFault: !found[1] };
}

/**
 * The program's lines, with their places as links.
 * @param {string[]} messages
 */
export function messageList(messages) {
  return element(
    "ul",
    { class: "messages", tabindex: 0 },
    ...messages.map((message) => {
      const place = placeIn(message);
      if (!place) return element("li", {}, message);
      const link = fileLink(place.path, `${place.path}, line ${place.line}`, place.line);
      return element("li", {}, !place.isFault && "warning: ", link, `: ${place.cause}`);
    }),
  );
}
