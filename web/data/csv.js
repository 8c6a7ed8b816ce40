// Tables as CSV files that are safe to open in a spreadsheet.

/** @typedef {string | number | null} Cell */

/**
 * Text that would run as a formula gets an apostrophe in front.
 * @param {Cell} cell
 */
function spell(cell) {
  if (typeof cell !== "string") return Number.isFinite(cell) ? String(cell) : "";
  const text = /^ *[-=+@\t\r\n]/.test(cell) ? `'${cell}` : cell;
  return /[,;\t"\r\n]/.test(text) ? `"${text.replace(/"/g, '""')}"` : text;
}

/** @param {Cell[][]} rows */
export function csvOf(rows) {
  const lines = rows.map((row) => `${row.map(spell).join(",")}\n`);
  return new Blob(lines, { type: "text/csv" });
}

/**
 * Nine digits tell any float from the next.
 * @param {number} value
 */
export function ofFloat(value) {
  return Number(value.toPrecision(9));
}
