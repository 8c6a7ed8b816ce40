// The gathers and snapshots of waves, and the slices of flows.
import { Choice, Slider, toolbar } from "web/controls.js";
import { unpack } from "web/data/results.js";
import { numberText } from "web/plots/axes.js";
import { ColourScale } from "web/plots/colours.js";
import { rasterPlot } from "web/plots/raster.js";
import { plotView } from "web/views/view.js";

/** @type {Record<string, [string, import("web/plots/colours.js").Kind]>} */
const QUANTITIES = {
  pressure: ["Pressure", "clipped"],
  velocity: ["Velocity (m/s)", "rising"],
  u: ["Velocity u", "signed"],
  v: ["Velocity v", "signed"],
  w: ["Velocity w", "signed"],
  T: ["Temperature", "thermal"],
  p: ["Pressure", "signed"],
};

/**
 * Such as "base shot 1".
 * @param {string} name
 */
function titleOf(name) {
  return name
    .replace(/\.sgy$/, "")
    .replace("/", " ")
    .replace(/_0*/, " ");
}

/** @param {import("web/data/results.js").Results} results */
export function gathersView(results) {
  const view = plotView("large", async () => {
    const files = results.catalogue.gathers.filter((file) => results.find(`gather?file=${file}`));
    const shots = [...new Set(files.map((file) => file.replace(/.*\//, "")))];
    const chosen = shots[shot.offer(shots.length, 0, (n) => titleOf(shots[n]))];
    return Promise.all(
      files
        .filter((file) => file.endsWith(chosen))
        .map(async (file) => {
          const answer = await results.get(`gather?file=${file}`);
          const raster = {
            edges: [answer.column_edges, answer.row_edges],
            labels: ["Trace", "Time (s)"],
            values: unpack(answer.values),
            runsDown: true,
            isToScale: false,
          };
          const scale = new ColourScale("clipped", "Pressure, clipped", [raster.values]);
          return rasterPlot(`Gather of ${titleOf(file)}`, raster, scale);
        }),
    );
  });
  const shot = new Slider("Shot", view.update);
  view.controls.append(toolbar(shot));
  return view;
}

/** @param {import("web/data/results.js").Results} results */
export function fieldsView(results) {
  const view = plotView("large", async () => {
    const isWave = results.catalogue.command === "wave";
    const all = results.catalogue.fields.filter(({ file }) => results.find(`slice?file=${file}`));
    const chosen = series.offer(
      [...new Set(all.map((own) => own.series))].map((own) => [own, titleOf(own)]),
    );
    const files = all.filter((own) => own.series === chosen);
    const usual = isWave ? files.length >> 1 : files.length - 1;
    const field = files[time.offer(files.length, usual, (n) => numberText(files[n].time, 4))];
    view.controls.hidden = !field;
    if (!field) return [];

    const known = Object.keys(QUANTITIES);
    const names = [
      ...known.filter((own) => field.names.includes(own)),
      ...field.names.filter((own) => !known.includes(own)),
    ];
    const name = quantity.offer(
      names
        .filter((own) => own !== "solid")
        .map((own) => [own, QUANTITIES[own]?.[0] ?? `Covariance ${own}`]),
    );
    const isFixed = results.queries || field.shape[field.axis] === 1;
    const axes = isFixed ? [field.axis] : [...new Set([field.axis, 0, 1, 2])];
    const axis = Number(plane.offer(axes.map((own) => [`${own}`, `Across ${"xyz"[own]}`])));
    const middle = field.shape[axis] >> 1;
    const index = place.offer(isFixed ? 0 : field.shape[axis], middle, (n) => `${n + 1}`);

    /** @param {string} own */
    const load = (own) =>
      results.get(
        `slice?file=${field.file}&name=${own}&axis=${axis}&index=${isFixed ? middle : index}`,
      );
    const answer = await load(name);
    const solid = field.names.includes("solid") ? unpack((await load("solid")).values) : [];
    const raster = {
      edges: [answer.column_edges, answer.row_edges],
      labels: (isWave ? ["x (m)", "y (m)", "Depth (m)"] : ["x", "y", "z"]).filter(
        (_, own) => own !== axis,
      ),
      values: unpack(answer.values).map((value, n) => (solid[n] ? NaN : value)),
      runsDown: isWave && axis < 2,
      isToScale: true,
    };
    const [label, kind] = QUANTITIES[name] ?? [`Covariance ${name}`, "signed"];
    const hasOneSign = kind === "signed" && !raster.values.some((value) => value < 0);
    const scale = new ColourScale(hasOneSign ? "rising" : kind, label, [raster.values]);
    const when =
      chosen === "statistics"
        ? "mean"
        : chosen.endsWith("velocity")
          ? chosen
          : `time ${numberText(field.time, 4)}`;
    const where = field.shape[axis] > 1 ? `, ${"xyz"[axis]} = ${numberText(answer.place, 4)}` : "";
    return [rasterPlot(`${label}, ${when}${where}`, raster, scale)];
  });
  const [series, quantity, plane] = ["Series", "Quantity", "Plane"].map(
    (label) => new Choice(label, view.update),
  );
  const [time, place] = ["Time", "Place"].map((label) => new Slider(label, view.update));
  view.controls.append(toolbar(series, quantity, plane, place, time));
  return view;
}
