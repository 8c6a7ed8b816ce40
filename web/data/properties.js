// What a grid can show: the arrays of a run, a match's fields, or sensitivities.
import { propertyOf, vectorName } from "web/data/names.js";

/**
 * @typedef {import("web/data/names.js").Property & {name: string, steps: number[],
 *     before?: string}} Offer Without steps it is of INIT. `before` names its twin of a match.
 */

/** @type {Record<string, string>} */
const PARAMETERS = {
  K: "ln permeability",
  KX: "ln permeability X",
  KY: "ln permeability Y",
  KZ: "ln vertical permeability",
  KXY: "ln horizontal permeability",
  KXZ: "ln permeability X and Z",
  KYZ: "ln permeability Y and Z",
  PHI: "ln porosity",
};

/**
 * @param {string} name
 * @param {import("web/data/results.js").Table} rows
 * @returns {import("web/data/names.js").Property | null}
 */
function sensitivityOf(name, rows) {
  const parts = /^(KX?Y?Z?|PHI)(\d+)$/.exec(name);
  const row = parts ? rows.grid_number.indexOf(Number(parts[2])) : -1;
  if (!parts || row < 0) return null;
  const title = `${vectorName(rows.keyword[row], rows.well[row])} by ${PARAMETERS[parts[1]]}`;
  return { title, unit: rows.unit[row] ?? "", scale: "clipped" };
}

/** @param {string} name @param {number} [step] */
export function cellsQuery(name, step) {
  return `cells?name=${name}${step === undefined ? "" : `&step=${step}`}`;
}

/**
 * @param {import("web/data/results.js").Results} results
 * @param {import("web/data/results.js").Grid} grid
 * @returns {Promise<Offer[]>}
 */
export async function listProperties(results, grid) {
  const rows = await results.table("rows");
  /** @type {Map<string, number[]>} */
  const stepsOf = new Map();
  grid.steps.forEach(({ names }, step) => {
    for (const name of names.filter((own) => results.find(cellsQuery(own, step)))) {
      stepsOf.set(name, [...(stepsOf.get(name) ?? []), step]);
    }
  });
  for (const name of grid.names) if (results.find(cellsQuery(name))) stepsOf.set(name, []);

  const isMatch = results.catalogue.command === "match";
  const offers = [...stepsOf]
    .filter(([name]) => !(isMatch && name.endsWith("0")))
    .map(([name, steps]) => {
      const property = (rows && sensitivityOf(name, rows)) ?? propertyOf(name, grid.units);
      const title =
        isMatch && steps.length === 0 ? `${property.title} of the deck` : property.title;
      const before = isMatch && stepsOf.has(`${name}0`) ? `${name}0` : undefined;
      return { ...property, title, name, steps, before };
    });
  return offers.sort((a, b) => Number(b.name === "SWAT") - Number(a.name === "SWAT"));
}

/** @param {import("web/data/results.js").Results} results */
export async function listWells(results) {
  const rows = await results.table("wells");
  /** @type {Map<string, import("web/plots/cells.js").Well>} */
  const wells = new Map();
  rows?.well.forEach((name, row) => {
    /** @type {import("web/plots/cells.js").Well} */
    const well = wells.get(name) ?? { name, isInjector: rows.kind[row] === "injector", places: [] };
    well.places.push([rows.i[row] - 1, rows.j[row] - 1, rows.k[row] - 1]);
    wells.set(name, well);
  });
  return [...wells.values()];
}
