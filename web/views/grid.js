// Maps, sections and the 3D view of a reservoir's cells.
import { Choice, Slider, toolbar } from "web/controls.js";
import { Geometry } from "web/data/geometry.js";
import { withUnit } from "web/data/names.js";
import { cellsQuery, listProperties, listWells } from "web/data/properties.js";
import { unpack } from "web/data/results.js";
import { fill, notice } from "web/dom.js";
import { numberText } from "web/plots/axes.js";
import { planePlot } from "web/plots/cells.js";
import { ColourScale } from "web/plots/colours.js";
import { boundsOf, solidPlot } from "web/plots/solid.js";
import { plotView } from "web/views/view.js";

/** @typedef {import("web/data/geometry.js").Box} Box */

const SMALL = 200000; // cells of a grid that is fetched whole, and not a plane at a time
const SOLID = 3;
const VIEWS = [
  ["2", "Map"],
  ["1", "Section along i"],
  ["0", "Section along j"],
  [`${SOLID}`, "3D"],
];
const STRETCHES = [1, 2, 3, 5, 10, 20, 50, 100];

/**
 * Works a value out again only when its key has changed.
 * @template Value
 * @returns {(key: string, make: () => Value) => Value}
 */
function keeper() {
  /** @type {{key: string, value: Value} | null} */
  let kept = null;
  return (key, make) => (kept = kept?.key === key ? kept : { key, value: make() }).value;
}

/**
 * A report may hold only the top layers.
 * @param {import("web/data/results.js").Results} results
 */
function wholeBox(results) {
  const query = results.queries?.find((own) => own.startsWith("geometry?box="));
  const shape = results.queries ? [] : (results.catalogue.grid?.shape ?? []);
  return query ? query.split("=")[1].split(",").map(Number) : shape.flatMap((count) => [0, count]);
}

/** @param {import("web/data/results.js").Results} results */
export function gridView(results) {
  const camera = { bearing: 0.5, tilt: 0.55, zoom: 1 };
  /** @type {(key: string, make: () => Geometry) => Geometry} */
  const keptGeometry = keeper();
  /** @type {(key: string, make: () => import("web/data/geometry.js").Faces) =>
   *     import("web/data/geometry.js").Faces} */
  const keptFaces = keeper();

  /**
   * The cells to draw: a plane, or all from the sliders on.
   * @param {Box} whole
   */
  function chooseBox(whole) {
    const axis = Number(kind.offer(VIEWS));
    const box = [...whole];
    for (let along = 0; along < 3; along++) {
      const count = axis === along || axis === SOLID ? whole[2 * along + 1] : 0;
      const from = axis === SOLID ? "from " : "";
      const usual = axis === SOLID || along === 2 ? 0 : count >> 1;
      const index = (axis === SOLID ? cuts : planes)[along].offer(
        count,
        usual,
        (n) => `${from}${n + 1}`,
      );
      (axis === SOLID ? planes : cuts)[along].root.hidden = true;
      if (count > 0) box.splice(2 * along, 2, index, axis === SOLID ? count : index + 1);
    }
    return { axis, box };
  }

  /** @param {import("web/plots/cells.js").Scene[]} scenes */
  function solidPlots(scenes) {
    const bounds = boundsOf(scenes[0].faces.points);
    const [width, length, depth] = bounds[1].map((end, axis) => end - bounds[0][axis]);
    const usual = STRETCHES.filter((own) => own * depth < Math.max(width, length) / 2.5).length - 1;
    const chosen = stretch.offer(STRETCHES.length, usual, (n) => `× ${STRETCHES[n]}`);
    return scenes.map((scene) => solidPlot(scene, camera, bounds, STRETCHES[chosen]));
  }

  const view = plotView("large", async () => {
    const [grid, whole] = [results.catalogue.grid, wholeBox(results)];
    view.controls.hidden = !grid || whole.length === 0;
    if (!grid || view.controls.hidden) return [];
    const offers = await listProperties(results, grid);
    const name = property.offer(offers.map((own) => [own.name, own.title]));
    const offer = offers.find((own) => own.name === name) ?? offers[0];
    const { steps } = offer;
    /** @param {number} n */
    const when = (n) =>
      `${grid.steps[steps[n]].date}, day ${numberText(grid.steps[steps[n]].days)}`;
    const moment = time.offer(steps.length, steps.length - 1, when);
    const { axis, box } = chooseBox(whole);
    stretch.root.hidden = axis !== SOLID;
    fill(
      hint,
      axis === SOLID && "Drag or use the arrow keys to turn it; + and − zoom. ",
      whole[5] < grid.shape[2] &&
        `This report holds the top ${whole[5]} of ${grid.shape[2]} layers.`,
    );

    const fetched = axis === SOLID || whole[1] * whole[3] * whole[5] <= SMALL ? whole : box;
    /** @param {string} own @param {number} n */
    const load = async (own, n) =>
      unpack((await results.get(`${cellsQuery(own, steps[n])}&box=${fetched}`)).values);
    const [answer, wells, ...arrays] = await Promise.all([
      results.get(`geometry?box=${fetched}`),
      listWells(results),
      load(offer.before ?? name, offer.before ? moment : 0),
      load(name, steps.length - 1),
      load(name, moment),
    ]);
    const geometry = keptGeometry(`${fetched}`, () => new Geometry(fetched, answer));
    const faces = keptFaces(`${fetched} ${box} ${axis}`, () =>
      axis === SOLID ? geometry.skinOf(box) : geometry.cutAcross(box, axis),
    );

    // Colours keep their meaning from the first step to the last.
    const covered = offer.scale === "clipped" ? arrays.slice(2) : arrays;
    const scale = new ColourScale(
      offer.scale,
      withUnit(offer.scale === "clipped" ? "Derivative, clipped" : offer.title, offer.unit),
      covered,
    );
    const place = axis === SOLID ? "" : `, ${["i =", "j =", "layer"][axis]} ${box[2 * axis] + 1}`;
    const isDated = steps.length > 0 && results.catalogue.command !== "match";
    const moments = offer.before
      ? [" before", " after"]
      : [isDated ? ` on ${grid.steps[steps[moment]].date}` : ""];
    const inside = wells.map((well) => ({
      ...well,
      places: well.places.filter((at) => at[2] < whole[5]),
    }));
    const scenes = moments.map((words, n) => ({
      title: `${offer.title}${words}${place}`,
      values: arrays[n + 1 < moments.length ? 0 : 2],
      wells: inside.filter((well) => well.places.length > 0),
      unit: grid.units === "metric" ? "m" : "ft",
      geometry,
      faces,
      scale,
    }));
    return axis === SOLID
      ? solidPlots(scenes)
      : scenes.map((own) => planePlot(own, axis, box[2 * axis]));
  });

  const [property, kind] = ["Property", "View"].map((label) => new Choice(label, view.update));
  const [time, stretch] = ["Time", "Depth scale"].map((label) => new Slider(label, view.update));
  const planes = ["i", "j", "Layer"].map((label) => new Slider(label, view.update));
  const cuts = ["Cut i", "Cut j", "Cut layers"].map((label) => new Slider(label, view.update));
  const hint = notice("", "hint");
  view.controls.append(toolbar(property, kind, time, ...planes, ...cuts, stretch), hint);
  return view;
}
