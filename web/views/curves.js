// Summary vectors of one run or match, or of several on the same plots.
import { Choice, toolbar } from "web/controls.js";
import { loadCurves } from "web/data/curves.js";
import { vectorName, vectorTitle, withUnit } from "web/data/names.js";
import { SERIES } from "web/plots/colours.js";
import { linePlot } from "web/plots/lines.js";
import { plotView } from "web/views/view.js";

/**
 * @typedef {import("web/data/curves.js").Curves} Curves
 * @typedef {import("web/data/curves.js").Curve} Curve
 * @typedef {{title: string, label?: string, takes: (curve: Curve) => boolean}} Panel
 */

const MOST_PANELS = 48;

/**
 * @param {string} title
 * @param {string} label
 * @param {string} keywords
 * @returns {Panel}
 */
function panelOf(title, label, keywords) {
  return {
    title,
    label,
    takes: (curve) => keywords.split(" ").includes(curve.keyword) && !curve.isIdle,
  };
}

/**
 * @param {string} title
 * @param {boolean} isInjector
 * @returns {Panel}
 */
function pressures(title, isInjector) {
  return { title, takes: (curve) => curve.keyword === "WBHP" && curve.isInjector === isInjector };
}

const OVERVIEW = [
  pressures("Pressure at the injectors", true),
  pressures("Pressure at the producers", false),
  panelOf("Field rates", "Rate", "FOPR FWPR FWIR"),
  panelOf("Field totals", "Total", "FOPT FWPT FWIT"),
  panelOf("Water cut of the wells", "Water cut", "WWCT"),
  panelOf("Oil rate of the wells", "Oil rate", "WOPR"),
  panelOf("Field pressure", "Pressure", "FPR"),
  panelOf("Field water cut", "Water cut", "FWCT"),
  panelOf("Field gas rates", "Rate", "FGPR FGIR"),
  panelOf("Field gas totals", "Total", "FGPT FGIT"),
  panelOf("Gas-oil ratio of the wells", "Gas-oil ratio", "WGOR"),
];

/** @param {Curve} curve @returns {Panel} */
function alone({ keyword, subject }) {
  return {
    title: `${subject || "Field"}: ${vectorTitle(keyword)}`,
    takes: (curve) => curve.keyword === keyword && curve.subject === subject,
  };
}

/**
 * @param {string} choice
 * @param {Curve[]} all Without repeats.
 * @returns {Panel[]}
 */
function choosePanels(choice, all) {
  const [kind, name] = [
    choice.slice(0, choice.indexOf(" ")),
    choice.slice(choice.indexOf(" ") + 1),
  ];
  if (kind === "observed") return all.filter((curve) => curve.observed).map(alone);
  if (kind === "vector")
    return [{ title: vectorTitle(name), takes: (curve) => curve.keyword === name }];
  if (kind !== "well") return OVERVIEW;
  const isUsual = /^W(BHP|THP|WCT|GOR|[OWG][PI][RT])$/;
  return all
    .filter((curve) => curve.subject === name && !curve.isIdle && isUsual.test(curve.keyword))
    .map(alone);
}

/**
 * One curve of one run has a key of its own, and then shows what it was before the match.
 * @param {Curve} curve
 * @param {import("web/plots/legend.js").Style & {name: string}} style
 * @param {(days: number[]) => number[]} place
 * @param {boolean} isAlone
 * @returns {import("web/plots/lines.js").Series[]}
 */
function seriesOf({ days, values, before, fan, observed }, style, place, isAlone) {
  const x = place(days);
  /** @param {string} part */
  const partOf = (part) => ({
    ...style,
    name: `${style.name} ${part}`,
    label: isAlone ? part : "",
  });
  const own = isAlone ? { ...style, label: before ? "matched" : "simulated" } : style;
  /** @type {import("web/plots/lines.js").Series[]} */
  const all = [{ ...own, x, y: values }];
  if (fan) all.push({ ...partOf("P10 to P90"), mark: "band", x, y: values, ...fan });
  if (before && isAlone)
    all.push({ ...partOf("before"), colour: SERIES[1], dash: 1, x, y: before });
  if (observed) {
    const colour = isAlone ? SERIES[6] : style.colour;
    all.push({
      ...partOf("observed"),
      ...observed,
      colour,
      dash: 0,
      mark: "points",
      x: place(observed.days),
    });
  }
  return all;
}

/**
 * A plot for each unit.
 * @param {Panel} panel
 * @param {Curves[]} runs
 * @param {boolean} hasDates
 */
function plotsOf(panel, runs, hasDates) {
  const taken = runs.flatMap((run, number) =>
    run.curves.filter(panel.takes).map((curve) => ({ curve, run, number })),
  );
  const names = [...new Set(taken.map(({ curve }) => vectorName(curve.keyword, curve.subject)))];
  return [...new Set(taken.map(({ curve }) => curve.unit))].map((unit) => {
    const series = taken
      .filter(({ curve }) => curve.unit === unit)
      .flatMap(({ curve, run, number }) => {
        const name = vectorName(curve.keyword, curve.subject);
        const which = names.indexOf(name);
        const short =
          names.length > 1 && (curve.subject || vectorTitle(curve.keyword).replace(/ \w+$/, ""));
        const style = {
          name: runs.length > 1 ? `${run.name} ${name}` : name,
          label: [runs.length > 1 && run.name, short].filter(Boolean).join(" "),
          colour: SERIES[(names.length > 1 ? which : number) % SERIES.length],
          dash: runs.length > 1 ? number : Math.floor(which / SERIES.length),
        };
        const start = hasDates ? run.start : 0;
        return seriesOf(curve, style, (days) => days.map((day) => day + start), taken.length === 1);
      });
    const label = withUnit(panel.label ?? vectorTitle(taken[0].curve.keyword), unit);
    return linePlot(
      panel.title,
      hasDates ? { label: "Date", kind: "dates" } : { label: "Time (days)" },
      { label },
      series,
    );
  });
}

/** @param {import("web/data/results.js").Results[]} sources */
export function curvesView(sources) {
  const view = plotView("", async () => {
    const runs = await Promise.all(sources.map(loadCurves));
    const byName = new Map(
      runs
        .flatMap((run) => run.curves)
        .sort((a, b) => Number(!!a.observed) - Number(!!b.observed))
        .map((curve) => [vectorName(curve.keyword, curve.subject), curve]),
    );
    const all = [...byName.values()];
    const wells = new Set(
      all.filter((curve) => curve.keyword[0] === "W").map((curve) => curve.subject),
    );
    const choice = shown.offer(
      all.length === 0
        ? []
        : [
            ...(all.some((curve) => curve.observed) ? [["observed ", "What was observed"]] : []),
            ["overview ", "Overview"],
            ...[...wells].map((well) => [`well ${well}`, `Well ${well}`]),
            ...[...new Set(all.map((curve) => curve.keyword))]
              .sort()
              .map((own) => [`vector ${own}`, `Vector ${own}`]),
          ],
    );
    const hasDates =
      time.offer(
        all.length === 0
          ? []
          : [
              ["days", "Days"],
              ["dates", "Dates"],
            ],
      ) === "dates";
    const panels = choosePanels(choice, all);
    const pages = Array.from({ length: Math.ceil(panels.length / MOST_PANELS) }, (_, n) => [
      `${n}`,
      `${n + 1}`,
    ]);
    const first = MOST_PANELS * Number(page.offer(pages));
    return panels
      .slice(first, first + MOST_PANELS)
      .flatMap((panel) => plotsOf(panel, runs, hasDates));
  });
  const [shown, time, page] = ["Show", "Time", "Page"].map(
    (label) => new Choice(label, view.update),
  );
  view.controls.append(toolbar(shown, time, page));
  return view;
}
