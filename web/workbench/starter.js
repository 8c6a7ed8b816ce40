// The controls that start a job.
import { Choice, toolbar } from "web/controls.js";
import { KINDS } from "web/data/names.js";
import { button, element, labelled } from "web/dom.js";
import { call, startJob } from "web/workbench/api.js";
import { card, faultLine } from "web/workbench/page.js";

const METHODS = [
  ["", "As the settings say, or L-BFGS"],
  ["lbfgs", "L-BFGS: one model"],
  ["lm", "Levenberg-Marquardt: one model"],
  ["esmda", "ES-MDA: an ensemble"],
  ["rml", "RML: an ensemble"],
];

/**
 * The jobs that a file can start, as far as its text is known.
 * @param {string} path
 * @param {string} [text]
 */
export function kindsOf(path, text) {
  if (/\.data$/i.test(path)) return ["run", "match", "sens"];
  if (!/\.ya?ml$/i.test(path)) return [];
  if (text === undefined) return ["wave", "dns"];
  return /\bsources"?\s*:/.test(text) ? ["wave"] : /\bmesh"?\s*:/.test(text) ? ["dns"] : [];
}

/**
 * @param {string} input
 * @param {string[]} kinds
 * @param {string[]} near The files of its folder.
 * @param {() => Promise<unknown>} prepare
 */
export async function starterCard(input, kinds, near, prepare) {
  /** @type {{device: string, name: string}[]} */
  const devices = (await call("GET", "server")).devices;
  const [kind, method, observations, config, device] = [
    "Job",
    "Method",
    "Observations",
    "Settings file",
    "Device",
  ].map((label) => new Choice(label, arrange));
  const settings = element("input", { class: "wide", "aria-label": "Changes" });
  const changes = { root: labelled("Changes", settings) };
  const start = input.lastIndexOf("/") + 1;
  /** @param {RegExp} pattern */
  const among = (pattern) =>
    near.filter((path) => pattern.test(path)).map((path) => [path, path.slice(start)]);

  /** @returns {import("web/workbench/api.js").Order} */
  function arrange() {
    const chosen = kind.offer(kinds.map((own) => [own, KINDS[own]]));
    const isStudy = chosen === "match" || chosen === "sens";
    const files = [...among(/\.(csv|tsv|txt|obs)$/i), ["", "The deck's history, or the settings'"]];
    const texts = settings.value
      .split(";")
      .map((text) => text.trim())
      .filter(Boolean);
    changes.root.hidden = chosen === "run";
    settings.placeholder = isStudy ? "such as max_iterations=10; seed=2" : "such as order=2";
    return {
      kind: chosen,
      input,
      device:
        device.offer(devices.map((own) => [own.device, `${own.device}: ${own.name}`])) || undefined,
      method: method.offer(chosen === "match" ? METHODS : []) || undefined,
      observations: observations.offer(isStudy ? files : []) || undefined,
      config: config.offer(isStudy ? [["", "None"], ...among(/\.ya?ml$/i)] : []) || undefined,
      settings: chosen === "run" ? undefined : texts,
    };
  }
  arrange();
  const fault = faultLine();
  const go = button(
    "Start",
    fault.guard(() => prepare().then(() => startJob(arrange()))),
    "main",
  );
  return card(
    "Start a job",
    toolbar(kind, observations, method, config, device, changes, { root: go }),
    fault.root,
  );
}
