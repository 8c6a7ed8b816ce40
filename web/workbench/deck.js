// From the form's model to an ordinary deck.

/** @typedef {import("web/workbench/model.js").Model} Model */

const MONTHS = "JAN FEB MAR APR MAY JUN JUL AUG SEP OCT NOV DEC".split(" ");
const WAVES = 48;
const TABLE_ROWS = 13;

/** @param {number} value */
function short(value) {
  return Number(value.toPrecision(6));
}

/**
 * Log-normal, as a sum of random plane waves. Layers are alike over a third of the range.
 * @param {Model} model
 * @param {number} layer
 */
export function permeabilityOf({ numbers }, layer) {
  const { nx, ny, permeability, deviation, range } = numbers;
  let state = 1 + ((numbers.seed * 7919) % 2147483646);
  const uniform = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
  const waves = Array.from({ length: WAVES }, () => [
    (2.4 * normal()) / range,
    (2.4 * normal()) / range,
    (7.2 * normal() * layer) / range + 2 * Math.PI * uniform(),
  ]);
  return new Float32Array(nx * ny).map((_, cell) => {
    const [i, j] = [cell % nx, Math.floor(cell / nx)];
    const sum = waves.reduce((total, [x, y, phase]) => total + Math.cos(x * i + y * j + phase), 0);
    return permeability * Math.exp(deviation * Math.sqrt(2 / WAVES) * sum);
  });
}

/** @param {Model} model */
function permeabilityLines(model) {
  const { nx, ny, nz, permeability, deviation } = model.numbers;
  if (deviation === 0) return `${nx * ny * nz}*${permeability}`;
  const layers = Array.from({ length: nz }, (_, layer) =>
    Array.from(
      permeabilityOf(model, layer),
      (value, n) => `${Number(value.toPrecision(4))}${n % 10 === 9 ? "\n" : ""}`,
    ).join(" "),
  );
  return layers.map((text) => text.trimEnd()).join("\n ");
}

/**
 * Corey's curves.
 * @param {Model} model
 */
function saturationLines({ numbers }) {
  const { connate, residual, waterEnd, oilEnd, waterExponent, oilExponent, capillary } = numbers;
  const rows = Array.from({ length: TABLE_ROWS }, (_, row) => {
    const share = row / (TABLE_ROWS - 1);
    return [
      connate + share * (1 - connate - residual),
      waterEnd * share ** waterExponent,
      oilEnd * (1 - share) ** oilExponent,
      capillary * (1 - share) ** 3,
    ];
  });
  return [...rows, ...(residual > 0 ? [[1, 1, 0, 0]] : [])]
    .map((row) => row.map(short).join(" "))
    .join("\n ");
}

/**
 * A keyword with a record for each item, or nothing.
 * @param {string} name
 * @param {string[]} items
 */
function records(name, items) {
  return items.length > 0 ? `${name}\n${items.map((item) => ` ${item} /\n`).join("")}/\n` : "";
}

/** @param {Model} model */
function sideFaces({ numbers: { nx, ny, nz }, sides }) {
  /** @type {Record<string, string>} */
  const boxes = {
    "X-": `1 1 1 ${ny}`,
    X: `${nx} ${nx} 1 ${ny}`,
    "Y-": `1 ${nx} 1 1`,
    Y: `1 ${nx} ${ny} ${ny}`,
  };
  return records(
    "BCCON",
    sides.map((side, n) => `${n + 1} ${boxes[side]} 1 ${nz} ${side}`),
  );
}

/** @param {Model} model */
function schedule({ units, numbers, wells, sides }) {
  const { duration, report, sidePressure } = numbers;
  const [injectors, producers] = [true, false].map((kind) =>
    wells.filter((well) => well.isInjector === kind),
  );
  const diameter = units === "METRIC" ? 0.15 : 0.5;
  const whole = Math.floor(duration / report + 1e-9);
  const rest = duration - whole * report;
  const steps = [whole > 0 && `${whole}*${report}`, rest > 1e-6 * report && short(rest)];
  return [
    records(
      "WELSPECS",
      wells.map(
        (own) => `'${own.name}' 'G' ${own.i} ${own.j} 1* ${own.isInjector ? "WATER" : "OIL"}`,
      ),
    ),
    records(
      "COMPDAT",
      wells.map((own) => `'${own.name}' 2* ${own.top} ${own.bottom} OPEN 2* ${diameter}`),
    ),
    records(
      "WCONINJE",
      injectors.map((own) => `'${own.name}' WATER OPEN RATE ${own.rate} 1* ${own.pressure}`),
    ),
    records(
      "WCONPROD",
      producers.map((own) => `'${own.name}' OPEN LRAT 3* ${own.rate} 1* ${own.pressure}`),
    ),
    records(
      "BCPROP",
      sides.map((_, n) => `${n + 1} DIRICHLET WATER 1* ${sidePressure}`),
    ),
    `TSTEP\n ${steps.filter(Boolean).join(" ")} /`,
  ].join("");
}

/** @param {Model} model */
export function deckOf(model) {
  const { nx, ny, nz, dx, dy, dz, top, pressure, ...own } = model.numbers;
  const [year, month, day] = model.start.split("-").map(Number);
  const [cells, wells] = [nx * ny * nz, model.wells.length];
  return `RUNSPEC
TITLE
 ${model.name}
DIMENS
 ${nx} ${ny} ${nz} /
OIL
WATER
${model.units}
START
 ${day} ${MONTHS[month - 1]} ${year} /
WELLDIMS
 ${wells} ${nz} 1 ${wells} /
UNIFOUT

GRID
INIT
DX
 ${cells}*${dx} /
DY
 ${cells}*${dy} /
DZ
 ${cells}*${dz} /
TOPS
 ${nx * ny}*${top} /
PORO
 ${cells}*${own.porosity} /
PERMX
 ${permeabilityLines(model)} /
COPY
 PERMX PERMY /
 PERMX PERMZ /
/
MULTIPLY
 PERMZ ${own.vertical} /
/
${sideFaces(model)}
PROPS
SWOF
 ${saturationLines(model)} /
PVCDO
 ${pressure} ${own.oilFactor} ${own.oilCompressibility} ${own.oilViscosity} 0 /
PVTW
 ${pressure} ${own.waterFactor} ${own.waterCompressibility} ${own.waterViscosity} 0 /
DENSITY
 ${own.oilDensity} ${own.waterDensity} ${model.units === "METRIC" ? 1 : 0.06} /
ROCK
 ${pressure} ${own.rockCompressibility} /

SOLUTION
EQUIL
 ${short(top + (nz * dz) / 2)} ${pressure} ${short(top + nz * dz + own.contact)} 0 4* 0 /
RPTSOL
 RESTART=2 /

SUMMARY
FOPR
FOPT
FWPT
FWIT
FPR
WBHP
/
WWCT
/

SCHEDULE
RPTRST
 BASIC=2 /
${schedule(model)}
END
`;
}
