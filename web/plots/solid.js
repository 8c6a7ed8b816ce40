// The grid in 3D, in parallel projection.
import { INK, numberText, strokePath, write } from "web/plots/axes.js";
import { drawWell, readerOf, tableOf, wantsOutlines } from "web/plots/cells.js";
import { BAR_ROOM } from "web/plots/colours.js";
import { Picture, shaded } from "web/plots/picture.js";

/** @typedef {{bearing: number, tilt: number, zoom: number}} Camera It outlasts a plot. */

const WELL_HEIGHT = 0.12; // over the top, beside the grid's diagonal

/**
 * The least and the largest x, y and depth.
 * @param {Float32Array} points
 */
export function boundsOf(points) {
  const [low, high] = [
    [Infinity, Infinity, Infinity],
    [-Infinity, -Infinity, -Infinity],
  ];
  for (let at = 0; at < points.length; at++) {
    low[at % 3] = Math.min(low[at % 3], points[at]);
    high[at % 3] = Math.max(high[at % 3], points[at]);
  }
  return points.length > 0
    ? [low, high]
    : [
        [0, 0, 0],
        [1, 1, 1],
      ];
}

/**
 * From what x, y and depth add to the right, downwards and away.
 * @param {Camera} camera
 */
function turningOf({ bearing, tilt }, stretch = 1) {
  const [cos, sin] = [Math.cos(bearing), Math.sin(bearing)];
  return [
    [cos, -sin, 0],
    [-sin * Math.sin(tilt), -cos * Math.sin(tilt), stretch * Math.cos(tilt)],
    [sin * Math.cos(tilt), cos * Math.cos(tilt), stretch * Math.sin(tilt)],
  ];
}

/**
 * A face that looks at the eye is the lightest.
 * @param {Float32Array} points
 * @param {number} at
 */
function lightOn(points, at) {
  const [ax, ay, az] = [0, 1, 2].map((k) => points[at + 6 + k] - points[at + k]);
  const [bx, by, bz] = [0, 1, 2].map((k) => points[at + 9 + k] - points[at + 3 + k]);
  const [x, y, z] = [ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx];
  return 0.66 + (0.34 * Math.abs(0.25 * x + 0.65 * y + 0.72 * z)) / (Math.hypot(x, y, z) || 1);
}

/**
 * @param {import("web/plots/axes.js").Pen} pen
 * @param {Camera} camera
 * @param {number[]} origin
 */
function drawCompass(pen, camera, [x, y]) {
  const [right, down] = turningOf(camera);
  pen.lineWidth = 1.5;
  ["x", "y", "depth"].forEach((name, axis) => {
    strokePath(pen, [[x, y], [x + 24 * right[axis], y + 24 * down[axis]]], INK);
    write(pen, name, x + 34 * right[axis], y + 34 * down[axis], "center");
  });
}

/**
 * @param {import("web/plots/cells.js").Scene} scene
 * @param {Camera} camera
 * @param {number[][]} bounds That stay in view.
 * @param {number} stretch Of depths.
 * @returns {import("web/plots/figure.js").Plot}
 */
export function solidPlot(scene, camera, [low, high], stretch) {
  const { geometry, faces, values, scale } = scene;
  const sizes = high.map((end, axis) => end - low[axis]);
  const diagonal = Math.hypot(sizes[0], sizes[1], stretch * sizes[2]);
  const [x0, y0, z0] = low.map((start, axis) => start + sizes[axis] / 2);
  return {
    title: scene.title,
    draw(pen, room) {
      const area = { ...room, width: room.width - BAR_ROOM - 14, height: room.height - 20 };
      const turning = turningOf(camera, stretch);
      const stem = WELL_HEIGHT * diagonal * Math.abs(Math.cos(camera.tilt));
      const height = sizes.reduce((sum, own, k) => sum + own * Math.abs(turning[1][k]), stem);
      const size = camera.zoom * Math.min(area.width / diagonal, (0.96 * area.height) / height);
      const middle = [area.left + area.width / 2, area.top + (area.height + size * stem) / 2, 0];
      /**
       * @param {ArrayLike<number>} from
       * @param {number} at
       * @param {number} k
       */
      const project = (from, at, k) =>
        middle[k] +
        size *
          (turning[k][0] * (from[at] - x0) +
            turning[k][1] * (from[at + 1] - y0) +
            turning[k][2] * (from[at + 2] - z0));

      const points = faces.points.map((_, at) => project(faces.points, at - (at % 3), at % 3));
      const colours = Uint32Array.from(faces.cells, (cell, n) =>
        shaded(scale.pixelOf(values[cell]), lightOn(points, 12 * n)),
      );
      const picture = new Picture(area);
      picture.addQuadrilaterals(points);
      picture.paint(pen, colours, wantsOutlines(scene, picture, 0.8 / camera.zoom ** 2));
      scale.draw(pen, { ...area, top: area.top + 10, height: area.height - 20 });

      for (const well of scene.wells) {
        const column = geometry.cellAt([...well.places[0].slice(0, 2), 0]);
        const foot = geometry.centreOf(column);
        const head = [foot[0], foot[1], low[2] - (WELL_HEIGHT * diagonal) / stretch];
        const path = [head, foot].map((point) => [0, 1].map((k) => project(point, 0, k)));
        if (path[0][0] > area.left + area.width || path[0][1] < area.top) continue;
        pen.lineWidth = 1.5;
        strokePath(pen, path, INK);
        drawWell(pen, well, path[0], true, area.left + area.width);
      }
      drawCompass(pen, camera, [area.left + 44, area.top + area.height - 40]);
      const extent = sizes.map((own) => numberText(own, 3)).join(" × ");
      write(
        pen,
        `${extent} ${scene.unit}, depth × ${stretch}`,
        10,
        room.top + room.height - 8,
        "left",
      );
      return {
        at: readerOf(scene, picture),
        turn(right, down, zoom) {
          camera.bearing += right / 150;
          camera.tilt = Math.min(Math.max(camera.tilt + down / 150, -Math.PI / 2), Math.PI / 2);
          camera.zoom = Math.min(Math.max(camera.zoom * 1.15 ** zoom, 0.3), 20);
        },
      };
    },
    table: () => tableOf(scene),
  };
}
