// Scales, ticks, and the frame that every plot has.
import { dateOf, dayOf } from "web/data/names.js";

/** @typedef {CanvasRenderingContext2D} Pen */
/** @typedef {{left: number, top: number, width: number, height: number}} Area */
/** @typedef {{value: number, text: string}} Tick */

/**
 * @typedef {object} Axis It runs from `from` to `to` rightwards, or upwards.
 * @property {string} label
 * @property {number} from
 * @property {number} to
 * @property {"linear" | "logarithmic" | "dates" | "whole"} [kind]
 */

export const INK = "#1d2733";
export const FAINT = "#e3e7ec";
export const FONT = "12px system-ui, sans-serif";

/** @param {number} value @param {number} [digits] */
export function numberText(value, digits = 6) {
  const rounded = Number(value.toPrecision(digits));
  const size = Math.abs(rounded);
  const isPlain = size === 0 || (size >= 1e-3 && size < 1e6) || !Number.isFinite(size);
  return isPlain ? String(rounded) : rounded.toExponential().replace("e+", "e");
}

/**
 * The least and the largest that are finite.
 * @param {Iterable<number | null>[]} lists
 */
export function extentOf(lists) {
  let [low, high] = [Infinity, -Infinity];
  for (const list of lists) {
    for (const value of list) {
      if (value === null || !Number.isFinite(value)) continue;
      if (value < low) low = value;
      if (value > high) high = value;
    }
  }
  return [low, high];
}

/**
 * A range with some room around it, and never an empty one.
 * @param {number[]} extent
 */
export function roomy([low, high], share = 0.04) {
  if (!(low <= high)) return [0, 1];
  const isFlat = high - low <= 1e-7 * Math.abs(high);
  const room = isFlat ? Math.abs(high) / 20 || 1 : share * (high - low);
  return [low >= 0 ? Math.max(0, low - room) : low - room, high + room];
}

/**
 * From 0 to 1 along the axis.
 * @param {Axis} axis
 * @param {number} value
 */
export function shareOf({ from, to, kind }, value) {
  if (kind === "logarithmic") return Math.log(value / from) / Math.log(to / from);
  return (value - from) / (to - from);
}

/**
 * @param {number} low
 * @param {number} high
 * @param {number} count
 * @param {number} least
 */
function evenTicks(low, high, count, least) {
  const rough = Math.max((high - low) / count, least);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.ceil(low / step - 1e-9);
  const length = Math.floor(high / step + 1e-9) - first + 1;
  return Array.from({ length }, (_, n) => (first + n) * step);
}

/**
 * @param {number} low
 * @param {number} high
 * @param {number} count
 * @returns {Tick[]}
 */
function dateTicks(low, high, count) {
  const rough = (high - low) / count / 30.4;
  if (rough < 0.7) {
    return evenTicks(low, high, count / 1.5, 1).map((value) => ({ value, text: dateOf(value) }));
  }
  const months = [1, 2, 3, 6, 12, 24, 60, 120, 240].find((step) => step >= rough) ?? 1200;
  return Array.from({ length: Math.ceil(count) + 3 }, (_, n) => {
    const month = (Math.floor(((1970 + low / 365.2425) * 12) / months) + n) * months;
    const value = dayOf(new Date(Date.UTC(1970, month - 1970 * 12)).toISOString().slice(0, 10));
    return { value, text: dateOf(value).slice(0, months < 12 ? 7 : 4) };
  }).filter(({ value }) => value >= low && value <= high);
}

/**
 * @param {Axis} axis
 * @param {number} count About so many.
 * @returns {Tick[]}
 */
export function ticksOf({ from, to, kind }, count) {
  const [low, high] = [Math.min(from, to), Math.max(from, to)];
  if (kind === "dates") return dateTicks(low, high, count);
  let values = evenTicks(low, high, Math.max(count, 2), kind === "whole" ? 1 : 0);
  if (kind === "logarithmic" && high > 5 * low) {
    const factors = high > 10 ** (count / 3) * low ? [1] : [1, 2, 5];
    values = evenTicks(Math.floor(Math.log10(low)), Math.log10(high), count, 1)
      .flatMap((power) => factors.map((factor) => factor * 10 ** power))
      .filter((value) => value >= low && value <= high);
  }
  return values.map((value) => ({ value, text: numberText(value, 9) }));
}

/**
 * @param {Pen} pen
 * @param {number[][]} points
 * @param {string} colour
 */
export function strokePath(pen, points, colour) {
  pen.strokeStyle = colour;
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
  pen.stroke();
}

/**
 * @param {Pen} pen
 * @param {string} text
 * @param {number} x
 * @param {number} y
 * @param {CanvasTextAlign} align
 */
export function write(pen, text, x, y, align) {
  pen.textAlign = align;
  pen.fillStyle = INK;
  pen.fillText(text, x, y);
}

/**
 * @param {Pen} pen
 * @param {string} text
 * @param {number} x
 * @param {Area} area
 */
export function writeUpright(pen, text, x, area) {
  pen.save();
  pen.translate(x, area.top + area.height / 2);
  pen.rotate(-Math.PI / 2);
  write(pen, text, 0, 0, "center");
  pen.restore();
}

export class Frame {
  /**
   * Takes from `room` what the labels need.
   * @param {Pen} pen
   * @param {Area} room
   * @param {Axis} x
   * @param {Axis} y
   * @param {boolean} [isToScale] Both axes get the same scale, unless that leaves a sliver.
   */
  constructor(pen, room, x, y, isToScale = false) {
    this.x = x;
    this.y = y;
    const widths = ticksOf(y, room.height / 40).map((tick) => pen.measureText(tick.text).width);
    this.margin = 32 + Math.max(16, ...widths);
    let [width, height] = [room.width - this.margin - 14, room.height - 40];
    const whole = { width, height };
    if (isToScale) {
      const aspect = Math.min(Math.max(Math.abs((x.to - x.from) / (y.to - y.from)), 0.2), 8);
      [width, height] = [Math.min(width, height * aspect), Math.min(height, width / aspect)];
    }
    /** @type {Area} */
    this.area = {
      left: Math.round(room.left + this.margin + (whole.width - width) / 2),
      top: Math.round(room.top + (whole.height - height) / 2),
      width: Math.max(1, Math.round(width)),
      height: Math.max(1, Math.round(height)),
    };
  }

  /** @param {number} x @param {number} y */
  place(x, y) {
    const { left, top, width, height } = this.area;
    return [left + width * shareOf(this.x, x), top + height * (1 - shareOf(this.y, y))];
  }

  /**
   * @param {Pen} pen
   * @param {boolean} hasGrid
   * @param {Tick[]} [xTicks]
   */
  draw(pen, hasGrid, xTicks = ticksOf(this.x, this.area.width / 70)) {
    const { left, top, width, height } = this.area;
    const bottom = top + height;
    pen.lineWidth = 1;
    for (const { value, text } of xTicks) {
      const x = Math.round(this.place(value, this.y.from)[0]) + 0.5;
      if (hasGrid) strokePath(pen, [[x, top], [x, bottom]], FAINT);
      strokePath(pen, [[x, bottom], [x, bottom + 4]], INK);
      write(pen, text, x, bottom + 13, "center");
    }
    for (const { value, text } of ticksOf(this.y, height / 36)) {
      const y = Math.round(this.place(this.x.from, value)[1]) + 0.5;
      if (hasGrid) strokePath(pen, [[left, y], [left + width, y]], FAINT);
      strokePath(pen, [[left - 4, y], [left, y]], INK);
      write(pen, text, left - 7, y, "right");
    }
    pen.strokeStyle = "#8794a3";
    pen.strokeRect(left + 0.5, top + 0.5, width, height);
    write(pen, this.x.label, left + width / 2, bottom + 31, "center");
    writeUpright(pen, this.y.label, left - this.margin + 11, this.area);
  }
}
