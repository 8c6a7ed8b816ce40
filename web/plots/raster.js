// Values on a plane of a stretched mesh, or a gather.
import { ofFloat } from "web/data/csv.js";
import { Frame, numberText } from "web/plots/axes.js";
import { BAR_ROOM } from "web/plots/colours.js";
import { Picture } from "web/plots/picture.js";

/**
 * @typedef {object} Raster
 * @property {number[][]} edges Of the columns, and of the rows.
 * @property {string[]} labels
 * @property {Float32Array} values
 * @property {boolean} runsDown
 * @property {boolean} isToScale
 */

/**
 * The column or row of each pixel.
 * @param {number[]} edges
 * @param {number} pixels
 */
function indicesOf(edges, pixels) {
  const length = edges[edges.length - 1] - edges[0];
  let index = 0;
  return Array.from({ length: pixels }, (_, pixel) => {
    while (edges[index + 1] < edges[0] + (length * (pixel + 0.5)) / pixels) index++;
    return index;
  });
}

/**
 * @param {string} title
 * @param {Raster} raster
 * @param {import("web/plots/colours.js").ColourScale} scale
 * @returns {import("web/plots/figure.js").Plot}
 */
export function rasterPlot(title, { edges, labels, values, runsDown, isToScale }, scale) {
  const line = edges[0].length - 1;
  /** @param {number} item */
  const centreOf = (item) =>
    [item % line, Math.floor(item / line)].map(
      (index, side) => (edges[side][index] + edges[side][index + 1]) / 2,
    );
  const [x, y] = edges.map((own, side) => ({
    label: labels[side],
    from: own[0],
    to: own[own.length - 1],
  }));
  return {
    title,
    draw(pen, room) {
      const up = runsDown ? { ...y, from: y.to, to: y.from } : y;
      const frame = new Frame(pen, { ...room, width: room.width - BAR_ROOM }, x, up, isToScale);
      const picture = new Picture(frame.area);
      const columns = indicesOf(edges[0], picture.width);
      const rows = indicesOf(edges[1], picture.height);
      (runsDown ? rows : rows.reverse()).forEach((row, n) => {
        picture.items.set(
          columns.map((column) => row * line + column),
          n * picture.width,
        );
      });
      picture.paint(
        pen,
        Uint32Array.from(values, (value) => scale.pixelOf(value)),
        false,
      );
      frame.draw(pen, false);
      scale.draw(pen, frame.area);
      return {
        at(left, top) {
          const item = picture.itemAt(left, top);
          if (item < 0) return null;
          const place = centreOf(item)
            .map((at) => numberText(at, 4))
            .join(", ");
          return { x: left, y: top, text: `At ${place}: ${numberText(values[item])}` };
        },
      };
    },
    table: () => [
      [...labels, scale.axis.label],
      ...Array.from(values, (value, item) => [...centreOf(item), value].map(ofFloat)),
    ],
  };
}
