// What run.json says.
import { element, fill, table } from "web/dom.js";
import { numberText } from "web/plots/axes.js";

/** @param {unknown} value @returns {string} */
function textOf(value) {
  if (typeof value === "number") return Number.isInteger(value) ? `${value}` : numberText(value);
  if (Array.isArray(value)) return value.map(textOf).join(", ");
  if (value === null || typeof value !== "object") return `${value ?? "none"}`;
  return `(${Object.entries(value)
    .map(([key, own]) => `${key} ${textOf(own)}`)
    .join(", ")})`;
}

/** @param {string} title @param {[string, unknown][]} members */
function card(title, members) {
  const rows = members.map(([key, value]) => [key.replace(/_/g, " "), textOf(value)]);
  return element("section", { class: "card" }, element("h3", {}, title), table([], rows));
}

/** @param {import("web/data/results.js").Results} results */
export function recordView(results) {
  const root = element("div", { class: "gallery" });
  async function update() {
    const members = Object.entries(await results.ask("record"));
    const sections = members
      .filter(([, value]) => value?.constructor === Object)
      .sort(([a], [b]) => Number(b === "results") - Number(a === "results"));
    fill(
      root,
      ...sections.map(([key, value]) => card(key, Object.entries(value))),
      card(
        "general",
        members.filter(([, value]) => value?.constructor !== Object),
      ),
    );
  }
  return { root, update };
}
