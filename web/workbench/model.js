// What the form asks for: its fields, their usual values in both systems of units, and its checks.

/**
 * @typedef {{name: string, isInjector: boolean, i: number, j: number, top: number, bottom: number,
 *     rate: number, pressure: number}} FormWell
 * @typedef {{name: string, units: "METRIC" | "FIELD", start: string, sides: string[],
 *     numbers: Record<string, number>, wells: FormWell[]}} Model `sides` are those that are held.
 * @typedef {[key: string, label: string, quantity: string, usual: number, least: number,
 *     most?: number]} Field Its usual value is metric.
 */

/** @type {Record<string, [string, string, number]>} The metric unit, the field's, and its count. */
export const UNITS = {
  length: ["m", "ft", 1 / 0.3048],
  pressure: ["bar", "psi", 14.503774],
  compressibility: ["1/bar", "1/psi", 1 / 14.503774],
  density: ["kg/m³", "lb/ft³", 0.06242796],
  rate: ["sm³/day", "stb/day", 6.2898108],
  permeability: ["mD", "mD", 1],
  viscosity: ["cP", "cP", 1],
  days: ["days", "days", 1],
  cells: ["cells", "cells", 1],
};

const TINY = 1e-9;
const MOST_CELLS = 2e6;

/** @type {Record<string, Field[]>} */
export const SECTIONS = {
  Dimensions: [
    ["nx", "Cells along x", "count", 20, 1, 1000],
    ["ny", "Cells along y", "count", 20, 1, 1000],
    ["nz", "Layers", "count", 3, 1, 200],
    ["dx", "Cell size x", "length", 30, TINY],
    ["dy", "Cell size y", "length", 30, TINY],
    ["dz", "Layer thickness", "length", 5, TINY],
    ["top", "Depth of the top", "length", 2500, 0],
  ],
  Rock: [
    ["porosity", "Porosity", "", 0.2, TINY, 1],
    ["permeability", "Permeability", "permeability", 150, TINY],
    ["vertical", "Vertical share", "", 0.1, 0],
    ["deviation", "Deviation of ln k", "", 0.6, 0, 4],
    ["range", "Its range", "cells", 6, 1],
    ["seed", "Its seed", "count", 1, 1],
    ["rockCompressibility", "Compressibility", "compressibility", 5e-5, 0],
  ],
  Fluids: [
    ["pressure", "Initial pressure", "pressure", 300, 1],
    ["contact", "Water contact, under the base", "length", 30, -1e5],
    ["oilViscosity", "Oil viscosity", "viscosity", 2, TINY],
    ["oilFactor", "Oil volume factor", "", 1.05, TINY],
    ["oilDensity", "Oil density", "density", 830, TINY],
    ["oilCompressibility", "Oil compressibility", "compressibility", 1.4e-4, 0],
    ["waterViscosity", "Water viscosity", "viscosity", 0.5, TINY],
    ["waterFactor", "Water volume factor", "", 1.01, TINY],
    ["waterDensity", "Water density", "density", 1025, TINY],
    ["waterCompressibility", "Water compressibility", "compressibility", 4e-5, 0],
  ],
  Saturations: [
    ["connate", "Connate water", "", 0.2, 0, 0.9],
    ["residual", "Residual oil", "", 0.2, 0, 0.9],
    ["waterEnd", "Largest krw", "", 0.5, TINY, 1],
    ["oilEnd", "Largest kro", "", 0.9, TINY, 1],
    ["waterExponent", "Water exponent", "", 2, 1, 8],
    ["oilExponent", "Oil exponent", "", 2, 1, 8],
    ["capillary", "Largest capillary pressure", "pressure", 0.8, 0],
  ],
  Sides: [["sidePressure", "Pressure outside", "pressure", 300, 1]],
  Time: [
    ["duration", "Duration", "days", 1800, TINY],
    ["report", "Report every", "days", 30, TINY],
  ],
};

/** @param {Model} model @param {string} quantity */
export function unitOf({ units }, quantity) {
  return UNITS[quantity]?.[units === "METRIC" ? 0 : 1] ?? "";
}

/** @returns {Model} */
export function usualModel() {
  const numbers = Object.fromEntries(
    Object.values(SECTIONS)
      .flat()
      .map(([key, , , usual]) => [key, usual]),
  );
  return { name: "MODEL", units: "METRIC", start: "2025-01-01", sides: [], numbers, wells: [] };
}

/**
 * The model stays the same, to four digits.
 * @param {Model} model
 * @param {Model["units"]} units
 */
export function changeUnits(model, units) {
  const power = units === model.units ? 0 : units === "FIELD" ? 1 : -1;
  /** @param {number} value @param {string} quantity */
  const converted = (value, quantity) => {
    const factor = (UNITS[quantity]?.[2] ?? 1) ** power;
    return factor === 1 ? value : Number((value * factor).toPrecision(4));
  };
  for (const [key, , quantity] of Object.values(SECTIONS).flat()) {
    model.numbers[key] = converted(model.numbers[key], quantity);
  }
  for (const well of model.wells) {
    well.rate = converted(well.rate, "rate");
    well.pressure = converted(well.pressure, "pressure");
  }
  model.units = units;
}

/**
 * @param {Model} model
 * @param {boolean} isInjector
 * @param {number} i
 * @param {number} j
 */
export function addWell(model, isInjector, i, j) {
  const letter = isInjector ? "I" : "P";
  let number = 1;
  while (model.wells.some((well) => well.name === letter + number)) number++;
  model.wells.push({
    name: letter + number,
    isInjector,
    i,
    j,
    top: 1,
    bottom: model.numbers.nz,
    rate: model.units === "METRIC" ? 100 : 600,
    pressure: Math.round(model.numbers.pressure * (isInjector ? 1.4 : 0.4)),
  });
}

/** @param {Model} model @param {FormWell} well */
function wellFault({ numbers: { nx, ny, nz }, wells }, well) {
  if (!/^[^'"*?\s]([^'"*?]{0,62}[^'"*?\s])?$/.test(well.name)) {
    return "its name needs 1 to 64 characters, without quotes, * or ?, or blanks at its ends";
  }
  if (wells.filter((other) => other.name === well.name).length > 1)
    return "two wells have that name";
  if (well.i > nx || well.j > ny) return "it lies outside the grid";
  return well.top > well.bottom || well.bottom > nz
    ? `its layers must run downwards within 1 to ${nz}`
    : "";
}

/**
 * What the fields' own limits cannot say, or nothing.
 * @param {Model} model
 */
export function faultOf(model) {
  const { nx, ny, nz, connate, residual, duration, report } = model.numbers;
  if (nx * ny * nz > MOST_CELLS) return `The form makes up to ${MOST_CELLS} cells.`;
  if (connate + residual > 0.95) return "Connate water and residual oil leave nothing to flow.";
  if (duration / report > 5000) return "The form makes up to 5000 report steps.";
  if (model.wells.length === 0) return "Place a well by clicking on the map.";
  const faulty = model.wells.find((well) => wellFault(model, well));
  return faulty ? `Well ${faulty.name}: ${wellFault(model, faulty)}.` : "";
}
