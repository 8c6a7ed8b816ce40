// A flow's history, and its profiles and spectra.
import { SERIES } from "web/plots/colours.js";
import { linePlot } from "web/plots/lines.js";
import { plotView } from "web/views/view.js";

/** @typedef {[string, RegExp][]} Groups The title of each plot, and the columns that it takes. */

/** @type {Groups} */
const OF_HISTORY = [
  ["Kinetic energy", /^energy$/],
  ["Budget of energy", /^(dissipation|wall_work|convection|pressure_work|forcing)$/],
  ["Nusselt number", /^nusselt$/],
  ["Force on the obstacles", /^obstacle.*_force_/],
  ["Pressure gradient", /^pressure_gradient$/],
  ["Heat flux", /_heat_flux$/],
  ["Velocity at the probes", /^probe.*_[uvw]$/],
  ["Temperature at the probes", /^probe.*_T$/],
];

/** @type {Groups} */
const OF_PROFILES = [
  ["Mean velocity", /^[uvw]$/],
  ["Reynolds stress", /^[uvw][uvw]$/],
  ["Mean temperature", /^T$/],
  ["Turbulent heat flux", /^[uvw]T$/],
];

/**
 * Against the table's first column.
 * @param {import("web/data/results.js").Table | null} table
 * @param {Groups} groups
 */
function plotsOf(table, groups) {
  const [[label, x] = ["", []], ...columns] = Object.entries(table ?? {});
  return groups.flatMap(([title, pattern]) => {
    const taken = columns.filter(
      ([name, y]) => pattern.test(name) && y.some((own) => Math.abs(own) > 1e-13),
    );
    const series = taken.map(([name, y], n) => ({
      name,
      x,
      y,
      label: name.replace(/_/g, " "),
      colour: SERIES[n % SERIES.length],
      dash: Math.floor(n / SERIES.length),
    }));
    return series.length > 0 ? [linePlot(title, { label }, { label: title }, series)] : [];
  });
}

/** @param {import("web/data/results.js").Table} table */
function spectraOf({ along, wavenumber, energy }) {
  const series = [...new Set(along)].map((name, n) => {
    /** @param {number} _ @param {number} row */
    const isOwn = (_, row) => along[row] === name && wavenumber[row] > 0;
    return {
      name,
      label: name,
      colour: SERIES[n],
      x: wavenumber.filter(isOwn),
      y: energy.filter(isOwn),
    };
  });
  return linePlot(
    "Spectra of kinetic energy",
    { label: "Wavenumber", kind: "logarithmic" },
    { label: "Energy", kind: "logarithmic" },
    series,
  );
}

/** @param {import("web/data/results.js").Results} results */
export function historyView(results) {
  return plotView("", async () => plotsOf(await results.table("history"), OF_HISTORY));
}

/** @param {import("web/data/results.js").Results} results */
export function profilesView(results) {
  return plotView("", async () => {
    const spectra = await results.table("spectra");
    return [
      ...plotsOf(await results.table("profiles"), OF_PROFILES),
      ...(spectra ? [spectraOf(spectra)] : []),
    ];
  });
}
