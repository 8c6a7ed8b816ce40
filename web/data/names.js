// Words and units for Eclipse's short names.

/** @type {Record<string, string>} */
export const KINDS = {
  run: "Simulation",
  match: "History match",
  sens: "Sensitivities",
  wave: "Seismic shots",
  dns: "Flow",
};

/** @type {Record<string, string>} */
const QUANTITIES = {
  PR: "Pressure",
  BHP: "Bottom-hole pressure",
  THP: "Tubing-head pressure",
  WCT: "Water cut",
  GOR: "Gas-oil ratio",
  OIP: "Oil in place",
  WIP: "Water in place",
  GIP: "Gas in place",
};

/** @type {Record<string, string>} */
const FLUIDS = { O: "Oil", W: "Water", G: "Gas", L: "Liquid", V: "Reservoir volume" };

/**
 * Such as "Oil production rate" for WOPR.
 * @param {string} keyword
 */
export function vectorTitle(keyword) {
  const flow = /^[FGWCR]([OWGLV])([PI])([RT])$/.exec(keyword);
  if (!flow) return QUANTITIES[keyword.slice(1)] ?? keyword;
  const way = flow[2] === "P" ? "production" : "injection";
  return `${FLUIDS[flow[1]]} ${way} ${flow[3] === "R" ? "rate" : "total"}`;
}

/** @param {string} keyword @param {string} subject */
export function vectorName(keyword, subject) {
  return subject ? `${keyword}:${subject}` : keyword;
}

/** @param {string} title @param {string} unit */
export function withUnit(title, unit) {
  return unit ? `${title} (${unit})` : title;
}

/** @type {[RegExp, string, string, string][]} With the metric unit, and the field's. */
const PROPERTIES = [
  [/^PRESSURE$/, "Pressure", "bar", "psi"],
  [/^SWAT$/, "Water saturation", "", ""],
  [/^SGAS$/, "Gas saturation", "", ""],
  [/^RS$/, "Dissolved gas", "sm³/sm³", "Mscf/stb"],
  [/^RV$/, "Vaporised oil", "sm³/sm³", "stb/Mscf"],
  [/^PORV$/, "Pore volume", "rm³", "rb"],
  [/^PORO$/, "Porosity", "", ""],
  [/^NTG$/, "Net to gross", "", ""],
  [/^DEPTH$/, "Depth", "m", "ft"],
  [/^D([XYZ])$/, "Cell size $1", "m", "ft"],
  [/^PERM([XYZ])$/, "Permeability $1", "mD", "mD"],
  [/^TRAN([XYZ])$/, "Transmissibility $1", "cP·rm³/day/bar", "cP·rb/day/psi"],
  [/^K([XYZ])_MEAN$/, "Permeability $1", "mD", "mD"],
  [/^K([XYZ])_SD$/, "Deviation of permeability $1", "mD", "mD"],
  [/^K([XYZ])_LNSD$/, "Deviation of ln permeability $1", "", ""],
  [/^PO_MEAN$/, "Porosity", "", ""],
  [/^PO_SD$/, "Deviation of porosity", "", ""],
  [/^PO_LNSD$/, "Deviation of ln porosity", "", ""],
];

/** @typedef {{title: string, unit: string, scale: import("web/plots/colours.js").Kind}} Property */

/**
 * @param {string} name
 * @param {string} units
 * @returns {Property}
 */
export function propertyOf(name, units) {
  const found = PROPERTIES.find(([pattern]) => pattern.test(name));
  return {
    title: found ? name.replace(found[0], found[1]) : name,
    unit: found ? found[units === "metric" ? 2 : 3] : "",
    scale: /^(PERM.|TRAN.|K._MEAN)$/.test(name) ? "logarithmic" : "rising",
  };
}

const DAY = 86400000;

/**
 * Days since 1970.
 * @param {string} date
 */
export function dayOf(date) {
  return Date.parse(date.includes("T") ? `${date}Z` : date) / DAY;
}

/** @param {number} day */
export function dateOf(day) {
  return new Date(Math.round(day * 86400) * 1000).toISOString().slice(0, 10);
}
