// Curves, fans, and points with error bars.
import { dateOf } from "web/data/names.js";
import { extentOf, Frame, numberText, roomy, strokePath } from "web/plots/axes.js";
import { MOVES } from "web/plots/figure.js";
import { drawLegend, drawPoint, takeStyle } from "web/plots/legend.js";

/**
 * @typedef {import("web/plots/legend.js").Style & {name: string, x: number[], y: number[],
 *     low?: number[], high?: number[]}} Series `low` and `high` are a band's, or error bars.
 * @typedef {Omit<import("web/plots/axes.js").Axis, "from" | "to">} Scale
 */

/**
 * @param {Scale} scale
 * @param {number[][]} lists
 * @param {number} room
 */
function fitted(scale, lists, room) {
  if (scale.kind !== "logarithmic") {
    const [from, to] = roomy(extentOf(lists), room);
    return { ...scale, from, to };
  }
  const [low, high] = extentOf(lists.map((values) => values.filter((value) => value > 0)));
  const [from, to] = low <= high ? [Math.max(low, high / 1e14) / 1.2, high * 1.2] : [0.1, 10];
  return { ...scale, from, to };
}

/**
 * @param {Frame} frame
 * @param {Series} series
 * @param {number[]} values
 */
function placesOf(frame, series, values) {
  return series.x.map((x, n) => frame.place(x, values[n] ?? NaN));
}

/** @param {number[]} place */
function isPlace(place) {
  return place.every(Number.isFinite);
}

/**
 * @param {import("web/plots/axes.js").Pen} pen
 * @param {Frame} frame
 * @param {Series} series
 */
function drawSeries(pen, frame, series) {
  const [middle, low, high] = [series.y, series.low ?? [], series.high ?? []].map((values) =>
    placesOf(frame, series, values),
  );
  takeStyle(pen, series);
  pen.beginPath();
  if (series.mark === "band") {
    for (const [x, y] of [...low, ...high.reverse()].filter(isPlace)) pen.lineTo(x, y);
    pen.fill();
  } else if (series.mark === "points" || middle.length === 1) {
    middle.forEach(([x, y], n) => {
      strokePath(pen, [low[n], high[n]], series.colour);
      for (const [, end] of [low[n], high[n]]) {
        strokePath(pen, [[x - 2, end], [x + 2, end]], series.colour);
      }
      drawPoint(pen, x, y);
    });
  } else {
    middle.forEach(([x, y], n) =>
      n > 0 && isPlace(middle[n - 1]) ? pen.lineTo(x, y) : pen.moveTo(x, y),
    );
    pen.stroke();
  }
}

/**
 * @param {Frame} frame
 * @param {Series[]} all
 * @returns {import("web/plots/figure.js").Probe}
 */
function probeOf(frame, all) {
  let [chosen, index] = [0, 0];
  const read = () => {
    const { name, x, y, low, high } = all[chosen];
    const [left, top] = frame.place(x[index], y[index] ?? NaN);
    const when = frame.x.kind === "dates" ? dateOf(x[index]) : numberText(x[index]);
    const ends = low && high ? [low[index], high[index]] : [];
    const range = ends.length
      ? ` (${ends.map((end) => numberText(end ?? NaN, 4)).join(" to ")})`
      : "";
    return {
      x: left,
      y: top,
      text: `${name} at ${when}: ${numberText(y[index] ?? NaN, 7)}${range}`,
    };
  };
  return {
    at(x, y) {
      let nearest = Infinity;
      all.forEach((series, n) =>
        placesOf(frame, series, series.y).forEach(([left, top], k) => {
          const distance = Math.hypot(2 * (left - x), top - y);
          if (distance < nearest) [nearest, chosen, index] = [distance, n, k];
        }),
      );
      return nearest < 120 ? read() : null;
    },
    step(key) {
      if (all.length === 0) return null;
      chosen = (chosen + MOVES[key][1] + all.length) % all.length;
      index = Math.min(Math.max(index + MOVES[key][0], 0), all[chosen].x.length - 1);
      return read();
    },
  };
}

/**
 * @param {string} title
 * @param {Scale} x
 * @param {Scale} y
 * @param {Series[]} given
 * @returns {import("web/plots/figure.js").Plot}
 */
export function linePlot(title, x, y, given) {
  const all = given.filter((series) => series.x.length > 0);
  return {
    title,
    draw(pen, room) {
      const across = fitted(
        x,
        all.map((series) => series.x),
        0,
      );
      const up = fitted(
        y,
        all.flatMap((own) => [own.y, own.low ?? [], own.high ?? []]),
        0.04,
      );
      const frame = new Frame(pen, drawLegend(pen, room, all), across, up);
      frame.draw(pen, true);
      const { left, top, width, height } = frame.area;
      pen.save();
      pen.beginPath();
      pen.rect(left - 3, top - 3, width + 6, height + 6);
      pen.clip();
      for (const series of all) drawSeries(pen, frame, series);
      pen.restore();
      return probeOf(frame, all);
    },
    table: () => [
      ["series", x.label, y.label, "low", "high"],
      ...all.flatMap((own) =>
        own.x.map((at, n) => [
          own.name,
          x.kind === "dates" ? dateOf(at) : at,
          own.y[n],
          own.low?.[n] ?? null,
          own.high?.[n] ?? null,
        ]),
      ),
    ],
  };
}
