// A result's summary vectors, each with what else is known of it.
import { dayOf, vectorName } from "web/data/names.js";

/**
 * @typedef {{days: number[], y: number[], low?: number[], high?: number[]}} Observed
 *
 * @typedef {object} Curve
 * @property {string} keyword
 * @property {string} subject
 * @property {string} unit
 * @property {number[]} days
 * @property {number[]} values
 * @property {boolean} isIdle It is zero throughout.
 * @property {boolean} isInjector
 * @property {number[]} [before] The match.
 * @property {{low: number[], high: number[]}} [fan]
 * @property {Observed} [observed]
 *
 * @typedef {{name: string, start: number, curves: Curve[]}} Curves
 */

/** @param {import("web/data/results.js").Table | null} fit */
function observationsOf(fit) {
  /** @type {Map<string, Required<Observed>>} */
  const all = new Map();
  fit?.keyword.forEach((keyword, row) => {
    const name = vectorName(keyword, fit.well[row]);
    const own = all.get(name) ?? { days: [], y: [], low: [], high: [] };
    own.days.push(fit.days[row]);
    own.y.push(fit.observed[row]);
    own.low.push(fit.observed[row] - fit.error[row]);
    own.high.push(fit.observed[row] + fit.error[row]);
    all.set(name, own);
  });
  return all;
}

/**
 * A shut well has no pressure.
 * @param {import("web/data/results.js").Vector} vector
 */
function valuesOf({ keyword, values }) {
  return /^W[BT]HPH?$/.test(keyword) ? values.map((value) => value || NaN) : values;
}

/** @param {import("web/data/results.js").Results} results @returns {Promise<Curves>} */
export async function loadCurves(results) {
  const [run, median, before, low, high] = await Promise.all(
    ["run", "P50", "prior", "P10", "P90"].map((of) => results.summary(of)),
  );
  const main = run ?? median;
  if (!main) return { name: results.name, start: 0, curves: [] };
  const observations = observationsOf(await results.table("fit"));
  const wells = await results.table("wells");
  const injectors = new Set(wells?.well.filter((_, row) => wells.kind[row] === "injector"));
  const byName = new Map(main.vectors.map((own) => [vectorName(own.keyword, own.subject), own]));
  const days = main.vectors[0].values;

  const curves = main.vectors.map((vector, n) => {
    const { keyword, subject } = vector;
    const history = byName.get(vectorName(`${keyword}H`, subject));
    const ofDeck = history?.values.some(Boolean) ? { days, y: valuesOf(history) } : undefined;
    const observed = observations.get(vectorName(keyword, subject)) ?? ofDeck;
    return {
      ...vector,
      days,
      values: valuesOf(vector),
      isIdle: !observed && !vector.values.some(Boolean),
      isInjector: injectors.has(subject),
      before: before ? valuesOf(before.vectors[n]) : undefined,
      fan:
        low && high
          ? { low: valuesOf(low.vectors[n]), high: valuesOf(high.vectors[n]) }
          : undefined,
      observed,
    };
  });
  const isTime = /^(TIME|YEARS)$/;
  return {
    name: results.name,
    start: dayOf(main.start),
    curves: curves.filter((own) => !isTime.test(own.keyword)),
  };
}
