// Controls whose choices may grow while a job runs, and that keep what the user has chosen.
import { element, fill, labelled } from "web/dom.js";

export class Choice {
  /** @param {string} label @param {() => unknown} changed */
  constructor(label, changed) {
    const change = () => {
      this.chosen = this.input.value;
      changed();
    };
    this.input = element("select", { "aria-label": label, change });
    /** @type {string | null} */
    this.chosen = null;
    this.root = labelled(label, this.input);
    this.offered = "";
  }

  /**
   * @param {string[][]} options Each has a value and a text.
   * @returns {string} The chosen one.
   */
  offer(options) {
    if (JSON.stringify(options) !== this.offered) {
      this.offered = JSON.stringify(options);
      fill(this.input, ...options.map(([value, text]) => element("option", { value }, text)));
      if (options.some(([value]) => value === this.chosen)) this.input.value = this.chosen ?? "";
    }
    this.root.hidden = options.length < 2;
    return this.input.value;
  }
}

export class Slider {
  /** @param {string} label @param {() => unknown} changed */
  constructor(label, changed) {
    const moved = () => {
      this.chosen = this.input.valueAsNumber;
      changed();
    };
    this.input = element("input", { type: "range", min: 0, "aria-label": label, input: moved });
    this.shown = element("output");
    this.root = labelled(label, this.input, this.shown);
    /** @type {number | null} */
    this.chosen = null;
  }

  /**
   * @param {number} count
   * @param {number} usual Its place until the user moves it.
   * @param {(index: number) => string} describe
   */
  offer(count, usual, describe) {
    const index = Math.max(0, Math.min(this.chosen ?? usual, count - 1));
    this.input.max = String(count - 1);
    this.input.value = String(index);
    this.shown.textContent = count > 0 ? describe(index) : "";
    this.input.setAttribute("aria-valuetext", this.shown.textContent);
    this.root.hidden = count < 2;
    return index;
  }
}

/** @param {...{root: HTMLElement}} controls */
export function toolbar(...controls) {
  return element("div", { class: "toolbar" }, ...controls.map((control) => control.root));
}

/**
 * Runs one call at a time. Calls that come meanwhile are answered by one more.
 * @param {() => Promise<void>} task
 */
export function oneAtATime(task) {
  let isBusy = false;
  let isWanted = false;
  return async () => {
    isWanted = true;
    if (isBusy) return;
    isBusy = true;
    try {
      while (isWanted) {
        isWanted = false;
        await task();
      }
    } finally {
      isBusy = false;
    }
  };
}
