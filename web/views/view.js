// What all views of results share: controls above, and plots or a word on why there are none.
import { oneAtATime } from "web/controls.js";
import { element, fill, messageOf, notice } from "web/dom.js";
import { Gallery } from "web/plots/figure.js";

/** @typedef {{root: HTMLElement, update: () => Promise<void>}} View */

/**
 * @param {string} kind Of the figures.
 * @param {() => Promise<import("web/plots/figure.js").Plot[]>} findPlots
 * @returns {View & {controls: HTMLElement}}
 */
export function plotView(kind, findPlots) {
  const [controls, remark, gallery] = [element("div"), element("div"), new Gallery(kind)];
  const root = element("div", {}, controls, remark, gallery.root);
  const update = oneAtATime(async () => {
    root.setAttribute("aria-busy", "true");
    try {
      const plots = await findPlots();
      fill(remark, plots.length === 0 && notice("There is nothing to plot here yet.", "empty"));
      gallery.show(plots);
    } catch (error) {
      fill(remark, notice(messageOf(error), "error"));
    }
    root.setAttribute("aria-busy", "false");
  });
  return { root, controls, update };
}
