// The views that a result has, as tabs.
import { element, fill } from "web/dom.js";
import { curvesView } from "web/views/curves.js";
import { fieldsView, gathersView } from "web/views/fields.js";
import { historyView, profilesView } from "web/views/flow.js";
import { gridView } from "web/views/grid.js";
import { misfitView } from "web/views/misfit.js";
import { recordView } from "web/views/record.js";

/** @typedef {[string, () => import("web/views/view.js").View]} Tab */

/** @param {import("web/data/results.js").Results} results @returns {Tab[]} */
export function tabsOf(results) {
  const { command, tables, fields } = results.catalogue;
  const hasProfiles = tables.includes("profiles") || tables.includes("spectra");
  /** @type {[string, boolean, (of: typeof results) => import("web/views/view.js").View][]} */
  const all = [
    ["Misfit", command === "match", misfitView],
    ["Curves", command === "run" || command === "match", () => curvesView([results])],
    ["Grid", command === "run" || command === "match", gridView],
    ["Sensitivities", command === "sens", gridView],
    ["Gathers", command === "wave", gathersView],
    ["Snapshots", command === "wave" && fields.length > 0, fieldsView],
    ["History", command === "dns", historyView],
    ["Slices", command === "dns", fieldsView],
    ["Profiles", hasProfiles, profilesView],
    ["Record", command !== null, recordView],
  ];
  return all.filter(([, exists]) => exists).map(([name, , make]) => [name, () => make(results)]);
}

export class Tabs {
  constructor() {
    this.list = element("div", { role: "tablist" });
    this.panel = element("div", { role: "tabpanel" });
    this.root = element("div", {}, this.list, this.panel);
    /** @type {Tab[]} */
    this.tabs = [];
    /** @type {Map<string, import("web/views/view.js").View>} */
    this.views = new Map();
    this.chosen = "";
    this.shown = "";
    this.list.addEventListener("keydown", (event) => this.press(event));
  }

  /**
   * The first is shown until the user chooses.
   * @param {Tab[]} tabs
   */
  offer(tabs) {
    if (tabs.map(([name]) => name).join() !== this.tabs.map(([name]) => name).join()) {
      fill(
        this.list,
        ...tabs.map(([name]) =>
          element("button", { role: "tab", click: () => this.choose(name) }, name),
        ),
      );
    }
    this.tabs = tabs;
    return this.choose(this.chosen);
  }

  /** @param {string} wanted */
  choose(wanted) {
    this.chosen = wanted;
    const [name, make] = this.tabs.find(([own]) => own === wanted) ?? this.tabs[0];
    this.list.querySelectorAll("button").forEach((tab) => {
      tab.setAttribute("aria-selected", String(tab.textContent === name));
      tab.tabIndex = tab.textContent === name ? 0 : -1;
    });
    const view = this.views.get(name) ?? make();
    this.views.set(name, view);
    if (this.shown !== name) fill(this.panel, view.root);
    this.shown = name;
    return view.update();
  }

  /** @param {KeyboardEvent} event */
  press({ key }) {
    const step = key === "ArrowRight" ? 1 : key === "ArrowLeft" ? this.tabs.length - 1 : 0;
    if (step === 0) return;
    const next = (this.tabs.findIndex(([name]) => name === this.shown) + step) % this.tabs.length;
    this.choose(this.tabs[next][0]);
    this.list.querySelectorAll("button")[next].focus();
  }
}
