// How a match went: by iteration, and by well.
import { barPlot } from "web/plots/bars.js";
import { SERIES } from "web/plots/colours.js";
import { linePlot } from "web/plots/lines.js";
import { plotView } from "web/views/view.js";

const MOST_WELLS = 40;

/** @param {import("web/data/results.js").Table} table */
function byIteration({ iteration: x, misfit }) {
  return linePlot(
    "Misfit by iteration",
    { label: "Iteration", kind: "whole" },
    { label: "Misfit", kind: "logarithmic" },
    [
      { name: "misfit", label: "misfit", colour: SERIES[0], x, y: misfit },
      {
        name: "noise level",
        label: "noise level",
        colour: SERIES[6],
        dash: 2,
        x,
        y: x.map(() => 1),
      },
    ],
  );
}

/** @param {import("web/data/results.js").Table} table */
function byWell({ well, before, after }) {
  return Array.from({ length: Math.ceil(well.length / MOST_WELLS) }, (_, n) => {
    const part = [n * MOST_WELLS, (n + 1) * MOST_WELLS];
    return barPlot("Misfit by well", "Well", well.slice(...part), "Misfit", [
      { label: "before", colour: SERIES[1], values: before.slice(...part) },
      { label: "after", colour: SERIES[0], values: after.slice(...part) },
    ]);
  });
}

/** @param {import("web/data/results.js").Results} results */
export function misfitView(results) {
  return plotView("", async () => {
    const [iterations, wells] = [
      await results.table("misfit"),
      await results.table("misfit_by_well"),
    ];
    return [...(iterations ? [byIteration(iterations)] : []), ...(wells ? byWell(wells) : [])];
  });
}
