// The key to a plot's series, in rows under its title.
import { strokePath, write } from "web/plots/axes.js";

/**
 * @typedef {object} Style
 * @property {string} label Styles without one are left out of the key.
 * @property {string} colour
 * @property {"line" | "points" | "band" | "bar"} [mark]
 * @property {number} [dash] 0 is solid.
 */

const DASHES = [[], [7, 4], [2, 3], [9, 3, 2, 3]];
const [ROW, SWATCH, MOST_ROWS, LONGEST_LABEL] = [17, 22, 4, 36];

/** @param {import("web/plots/axes.js").Pen} pen @param {Style} style */
export function takeStyle(pen, { colour, mark, dash = 0 }) {
  pen.setLineDash(DASHES[dash % DASHES.length]);
  pen.lineWidth = mark === "points" ? 1 : 1.8;
  pen.globalAlpha = mark === "band" ? 0.22 : 1;
  pen.fillStyle = colour;
  pen.strokeStyle = colour;
}

/**
 * @param {import("web/plots/axes.js").Pen} pen
 * @param {number} x
 * @param {number} y
 */
export function drawPoint(pen, x, y) {
  pen.beginPath();
  pen.arc(x, y, 2.4, 0, 2 * Math.PI);
  pen.fill();
}

/**
 * Returns the room that is left.
 * @param {import("web/plots/axes.js").Pen} pen
 * @param {import("web/plots/axes.js").Area} room
 * @param {Style[]} styles
 */
export function drawLegend(pen, room, styles) {
  const named = styles.filter((style) => style.label);
  if (named.length < 2) return room;
  let [x, row] = [room.left + 8, 0];
  for (const [n, style] of named.entries()) {
    const { label, mark } = style;
    const text = label.length > LONGEST_LABEL ? `${label.slice(0, LONGEST_LABEL)}…` : label;
    const width = SWATCH + 17 + pen.measureText(text).width;
    if (n > 0 && x + width > room.left + room.width) [x, row] = [room.left + 8, row + 1];
    const y = room.top + 5 + ROW * row;
    if (row === MOST_ROWS - 1 && n < named.length - 1) {
      write(pen, `and ${named.length - n} more`, x, y, "left");
      break;
    }
    pen.save();
    takeStyle(pen, style);
    if (mark === "points") drawPoint(pen, x + SWATCH / 2, y);
    else if (mark === "band" || mark === "bar") pen.fillRect(x, y - 5, SWATCH, 10);
    else strokePath(pen, [[x, y], [x + SWATCH, y]], style.colour);
    pen.restore();
    write(pen, text, x + SWATCH + 5, y, "left");
    x += width;
  }
  const taken = ROW * (row + 1) + 4;
  return { ...room, top: room.top + taken, height: room.height - taken };
}
