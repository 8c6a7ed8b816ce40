// One folder of results, from the server or from a report. docs/api.md describes the answers.

/**
 * @typedef {{days: number, date: string, names: string[]}} Step
 * @typedef {{shape: number[], units: "metric" | "field", names: string[], steps: Step[]}} Grid
 * @typedef {{file: string, series: string, time: number, shape: number[], axis: number,
 *     names: string[]}} FieldFile
 * @typedef {{command: string | null, summaries: string[], tables: string[], grid: Grid | null,
 *     gathers: string[], fields: FieldFile[]}} Catalogue
 * @typedef {{keyword: string, subject: string, unit: string, values: number[]}} Vector
 * @typedef {{start: string, vectors: Vector[]}} Summary The first vector is the time in days.
 * @typedef {Record<string, any[]>} Table
 */

const REMEMBERED = 24; // answers that cannot change

/** @param {string} packed */
export function unpack(packed) {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let k = 0; k < text.length; k++) bytes[k] = text.charCodeAt(k);
  return new Float32Array(bytes.buffer);
}

export class Results {
  /**
   * @param {string} name
   * @param {(query: string) => Promise<any>} ask
   * @param {string[] | null} queries The only ones that a report can answer.
   */
  constructor(name, ask, queries) {
    this.name = name;
    this.ask = ask;
    this.queries = queries;
    /** @type {Catalogue} */
    this.catalogue = {
      command: null,
      summaries: [],
      tables: [],
      grid: null,
      gathers: [],
      fields: [],
    };
    /** @type {Map<string, Promise<any>>} */
    this.remembered = new Map();
    /** @type {Summary | null} */
    this.run = null;
  }

  /** @param {boolean} forgets As it must when a job has been resumed. */
  async reload(forgets) {
    if (forgets) {
      this.remembered.clear();
      this.run = null;
    }
    this.catalogue = await this.ask("catalogue");
  }

  /**
   * @param {string} query
   * @returns {string | undefined} It may have more parameters.
   */
  find(query) {
    if (!this.queries) return query;
    return this.queries.find((own) => own === query || own.startsWith(`${query}&`));
  }

  /**
   * For what stays as it is once it has been written.
   * @param {string} query
   */
  get(query) {
    const answer = this.remembered.get(query) ?? this.ask(this.find(query) ?? query);
    answer.catch(() => this.remembered.delete(query));
    this.remembered.delete(query);
    this.remembered.set(query, answer);
    if (this.remembered.size > REMEMBERED) this.remembered.delete([...this.remembered.keys()][0]);
    return answer;
  }

  /** @param {string} name @returns {Promise<Table | null>} */
  async table(name) {
    const found = this.catalogue.tables.includes(name) && (await this.ask(`table?name=${name}`));
    return found && Object.values(found).some((column) => column.length > 0) ? found : null;
  }

  /**
   * Of a run, only the new rows are fetched.
   * @param {string} of
   */
  async summary(of) {
    if (!this.catalogue.summaries.includes(of)) return null;
    const known = of === "run" ? this.run : null;
    if (known && this.queries) return known;
    const from = known ? `&from=${known.vectors[0].values.length}` : "";
    /** @type {Summary} */
    const found = await this.ask(`summary?of=${of}${from}`);
    known?.vectors.forEach((vector, n) => {
      found.vectors[n].values = vector.values.concat(found.vectors[n].values);
    });
    if (of === "run") this.run = found;
    return found;
  }
}
