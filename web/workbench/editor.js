// A file's text with its lines numbered, and the faulty ones marked.
import { element, fill } from "web/dom.js";

const LINE_HEIGHT = 20; // as in workbench.css

export class Editor {
  /**
   * @param {string} name
   * @param {string} text
   * @param {boolean} isFixed
   */
  constructor(name, text, isFixed) {
    this.input = element("textarea", {
      "aria-label": name,
      spellcheck: "false",
      readonly: isFixed,
    });
    this.input.value = text;
    this.saved = this.input.value;
    this.numbers = element("pre", { "aria-hidden": "true" });
    this.root = element("div", { class: "editor" }, this.numbers, this.input);
    /** @type {number[]} */
    this.faulty = [];
    this.input.addEventListener("scroll", () => (this.numbers.scrollTop = this.input.scrollTop));
    this.input.addEventListener("input", () => this.mark(this.faulty));
    this.mark([]);
  }

  isChanged() {
    return this.input.value !== this.saved;
  }

  /** @param {number[]} faulty Lines, from 1. */
  mark(faulty) {
    this.faulty = faulty;
    const count = this.input.value.split("\n").length;
    const ends = [...new Set(faulty.filter((line) => line <= count))].sort((a, b) => a - b);
    fill(
      this.numbers,
      ...[...ends, count + 1].flatMap((end, n) => {
        const first = (ends[n - 1] ?? 0) + 1;
        const sound = Array.from({ length: end - first }, (_, k) => first + k).join("\n");
        return [
          element("div", {}, sound),
          end <= count && element("div", { class: "faulty" }, `${end}`),
        ];
      }),
    );
    this.numbers.scrollTop = this.input.scrollTop;
  }

  /** @param {number} line */
  reveal(line) {
    const lines = this.input.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    this.input.focus();
    this.input.setSelectionRange(start, start + (lines[line - 1] ?? "").length);
    this.input.scrollTop = (line - 8) * LINE_HEIGHT;
  }
}
