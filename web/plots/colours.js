// Colours that can be told apart without red and green.
import { extentOf, roomy, shareOf, ticksOf, write, writeUpright } from "web/plots/axes.js";

/** @typedef {"rising" | "logarithmic" | "signed" | "clipped" | "thermal"} Kind */

/** Okabe and Ito's, without their yellow, which is faint on white. */
export const SERIES = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#333333"];

// The first rises in lightness all the way. The second is lightest in its middle.
const RISING = [
  [28, 22, 84],
  [44, 84, 146],
  [36, 144, 150],
  [122, 196, 104],
  [252, 238, 110],
];
const DIVERGING = [
  [20, 56, 128],
  [96, 156, 212],
  [247, 247, 244],
  [240, 158, 72],
  [132, 48, 10],
];

export const BAR_ROOM = 92;

/**
 * What all but a hundredth of the values stay within.
 * @param {Float32Array} values
 */
function usualSize(values) {
  const sizes = values.filter(Number.isFinite).map(Math.abs).sort();
  return sizes[Math.floor(0.99 * (sizes.length - 1))] || sizes[sizes.length - 1];
}

/** @param {Kind} kind @param {Float32Array[]} arrays */
function rangeOf(kind, arrays) {
  if (kind === "signed" || kind === "clipped") {
    const sizes = kind === "clipped" ? arrays.map(usualSize) : extentOf(arrays).map(Math.abs);
    const size = extentOf([sizes, [0]])[1] || 1;
    return [-size, size];
  }
  return roomy(extentOf(arrays), 0);
}

export class ColourScale {
  /**
   * It covers all the arrays.
   * @param {Kind} kind
   * @param {string} label
   * @param {Float32Array[]} arrays
   */
  constructor(kind, label, arrays) {
    const [from, to] = rangeOf(kind, arrays);
    /** @type {import("web/plots/axes.js").Axis} */
    this.axis = { label, from, to };
    if (kind === "logarithmic") {
      const [least] = extentOf(arrays.map((values) => values.filter((value) => value > 0)));
      if (to > 10 * least) this.axis = { label, from: Math.max(least, to / 1e8), to, kind };
    }
    const stops = kind === "rising" || kind === "logarithmic" ? RISING : DIVERGING;
    this.table = new Uint32Array(256).map((_, level) => {
      const place = (level / 256) * (stops.length - 1);
      const [before, after] = stops.slice(Math.floor(place));
      const [r, g, b] = before.map((value, k) => value + (place % 1) * (after[k] - value));
      return (255 << 24) | (b << 16) | (g << 8) | r;
    });
  }

  /**
   * As a pixel's four bytes. What is no number is grey.
   * @param {number} value
   */
  pixelOf(value) {
    if (Number.isNaN(value)) return 0xffb0b0b0;
    return this.table[Math.min(Math.max(Math.floor(256 * shareOf(this.axis, value)), 0), 255) || 0];
  }

  /**
   * To the right of the area.
   * @param {import("web/plots/axes.js").Pen} pen
   * @param {import("web/plots/axes.js").Area} beside
   */
  draw(pen, beside) {
    const height = Math.max(beside.height, 150);
    const area = { ...beside, top: beside.top + (beside.height - height) / 2, height };
    const left = area.left + area.width + 14;
    this.table.forEach((pixel, level) => {
      pen.fillStyle = `rgb(${pixel & 255},${(pixel >> 8) & 255},${(pixel >> 16) & 255})`;
      pen.fillRect(left, area.top + height * (1 - (level + 1) / 256), 14, height / 256 + 0.7);
    });
    let widest = 0;
    for (const { value, text } of ticksOf(this.axis, height / 40)) {
      write(pen, text, left + 19, area.top + height * (1 - shareOf(this.axis, value)), "left");
      widest = Math.max(widest, pen.measureText(text).width);
    }
    writeUpright(pen, this.axis.label, left + 32 + widest, area);
  }
}
