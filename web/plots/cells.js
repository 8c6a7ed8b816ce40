// A map of a layer of cells, or a section through them, with wells.
import { ofFloat } from "web/data/csv.js";
import { extentOf, Frame, INK, numberText, roomy, strokePath, write } from "web/plots/axes.js";
import { BAR_ROOM } from "web/plots/colours.js";
import { Picture } from "web/plots/picture.js";

/**
 * @typedef {{name: string, isInjector: boolean, places: number[][]}} Well
 *
 * @typedef {object} Scene
 * @property {string} title
 * @property {import("web/data/geometry.js").Geometry} geometry
 * @property {import("web/data/geometry.js").Faces} faces
 * @property {Float32Array} values Of the geometry's cells.
 * @property {import("web/plots/colours.js").ColourScale} scale
 * @property {Well[]} wells
 * @property {string} unit Of length.
 */

const OUTLINED_PIXELS = 60; // a cell with fewer would be all outline

/**
 * An injector is a triangle and a producer a disc. One that is not open here is hollow.
 * @param {import("web/plots/axes.js").Pen} pen
 * @param {Omit<Well, "places">} well
 * @param {number[]} place
 * @param {boolean} isHere
 * @param {number} right Where its name must end.
 */
export function drawWell(pen, { name, isInjector }, [x, y], isHere, right) {
  pen.beginPath();
  if (isInjector)
    for (const [dx, dy] of [
      [-6, -4],
      [6, -4],
      [0, 6],
    ])
      pen.lineTo(x + dx, y + dy);
  else pen.arc(x, y, 4.5, 0, 2 * Math.PI);
  pen.closePath();
  pen.lineWidth = 2.5;
  pen.strokeStyle = isHere ? "white" : INK;
  pen.fillStyle = isHere ? INK : "white";
  pen.stroke();
  pen.fill();

  const text = name.length > 14 ? `${name.slice(0, 13)}…` : name;
  const width = pen.measureText(text).width;
  const left = x + width + 12 > right ? x - width - 10 : x + 10;
  pen.fillStyle = "#ffffffd8";
  pen.fillRect(left - 2, y - 7, width + 4, 14);
  write(pen, text, left, y, "left");
}

/** @param {Scene} scene @param {Picture} picture */
export function readerOf({ geometry, faces, values }, picture) {
  /** @param {number} x @param {number} y */
  return (x, y) => {
    const cell = faces.cells[picture.itemAt(x, y)];
    if (cell === undefined) return null;
    const place = geometry
      .placeOf(cell)
      .map((index) => index + 1)
      .join(", ");
    return { x, y, text: `Cell ${place}: ${numberText(values[cell], 7)}` };
  };
}

/** @param {Scene} scene */
export function tableOf({ geometry, faces, values, scale }) {
  const rows = Array.from(new Set(faces.cells), (cell) => [
    ...geometry.placeOf(cell).map((index) => index + 1),
    ofFloat(values[cell]),
  ]);
  return [["i", "j", "k", scale.axis.label], ...rows];
}

/**
 * @param {Scene} scene
 * @param {Picture} picture
 * @param {number} seen Of the faces.
 */
export function wantsOutlines({ faces }, picture, seen) {
  return picture.area.width * picture.area.height > OUTLINED_PIXELS * seen * faces.cells.length;
}

/**
 * A section is seen square on, from its first pillar to its last.
 * @param {Scene} scene
 * @param {number} axis
 * @returns {(point: ArrayLike<number>) => number[]}
 */
function flattening({ geometry }, axis) {
  if (axis === 2) return (point) => [point[0], point[1]];
  const [nx, ny] = geometry.shape;
  const first = geometry.cornerOf(0, 0);
  const last = axis === 0 ? geometry.cornerOf((ny - 1) * nx, 2) : geometry.cornerOf(nx - 1, 1);
  const angle = Math.atan2(last[1] - first[1], last[0] - first[0]);
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return (point) => [(point[0] - first[0]) * cos + (point[1] - first[1]) * sin, point[2]];
}

/**
 * @param {Scene} scene
 * @param {number} axis That it lies across.
 * @param {number} index
 * @returns {import("web/plots/figure.js").Plot}
 */
export function planePlot(scene, axis, index) {
  const { geometry, faces, values, scale, unit } = scene;
  const flatten = flattening(scene, axis);
  const flat = Array.from({ length: 4 * faces.cells.length }, (_, n) =>
    flatten(faces.points.subarray(3 * n)),
  );
  const [[left, right], [low, high]] = [0, 1].map((side) =>
    roomy(extentOf([flat.map((at) => at[side])]), 0),
  );
  const x = { label: `${["Along j", "Along i", "x"][axis]} (${unit})`, from: left, to: right };
  const y =
    axis === 2
      ? { label: `y (${unit})`, from: low, to: high }
      : { label: `Depth (${unit})`, from: high, to: low };
  return {
    title: scene.title,
    draw(pen, room) {
      const frame = new Frame(pen, { ...room, width: room.width - BAR_ROOM }, x, y, axis === 2);
      const picture = new Picture(frame.area);
      const points = new Float32Array(faces.points.length);
      flat.forEach(([across, up], n) => points.set(frame.place(across, up), 3 * n));
      picture.addQuadrilaterals(points);
      const colours = Uint32Array.from(faces.cells, (cell) => scale.pixelOf(values[cell]));
      picture.paint(pen, colours, wantsOutlines(scene, picture, 1));
      frame.draw(pen, false);
      scale.draw(pen, frame.area);

      for (const well of scene.wells) {
        const here = well.places.filter((place) => place[axis] === index);
        const shown = here.length > 0 || axis < 2 ? here : [[...well.places[0].slice(0, 2), index]];
        const path = shown
          .map((place) => flatten(geometry.centreOf(geometry.cellAt(place))))
          .map(([across, up]) => frame.place(across, up));
        if (path.length === 0) continue;
        if (axis < 2) path.unshift([path[0][0], frame.area.top + 8]);
        pen.lineWidth = 2;
        strokePath(pen, path, INK);
        drawWell(pen, well, path[0], here.length > 0, frame.area.left + frame.area.width);
      }
      return { at: readerOf(scene, picture) };
    },
    table: () => tableOf(scene),
  };
}
