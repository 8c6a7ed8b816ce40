// The server's routes, which docs/api.md describes.
import { Results } from "web/data/results.js";

/**
 * @typedef {{kind: string, input: string, device?: string, observations?: string, config?: string,
 *     method?: string, settings?: string[]}} Order
 * @typedef {{id: number, order: Order, state: string, since: number, problem?: string,
 *     progress?: {done: number, text: string}, messages?: string[]}} Job
 * @typedef {{path: string, bytes: number}} FileEntry
 */

const TOKEN = new URLSearchParams(location.search).get("token") ?? "";

/** @param {string} path */
export function encodePath(path) {
  return path.split("/").map(encodeURIComponent).join("/");
}

/**
 * For a link, which can send no header.
 * @param {string} path
 */
export function fileAddress(path) {
  return `/api/v1/files/${encodePath(path)}?token=${TOKEN}`;
}

/**
 * @param {string} method
 * @param {string} route
 * @param {Blob | string} [body]
 */
export async function send(method, route, body) {
  const headers = { Authorization: `Bearer ${TOKEN}` };
  const response = await fetch(`/api/v1/${route}`, { method, headers, body }).catch(() => {
    throw new Error("The server does not answer. If it was started again, open its new address.");
  });
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

/**
 * @param {string} method
 * @param {string} route
 * @param {Blob | string} [body]
 */
export async function call(method, route, body) {
  return (await send(method, route, body)).json();
}

/** @returns {Promise<FileEntry[]>} */
export async function listFiles() {
  return (await call("GET", "files")).files;
}

/**
 * @param {string} path
 * @param {Blob | string} body
 * @param {boolean} replaces
 */
export function upload(path, body, replaces) {
  return call("PUT", `files/${encodePath(path)}?replace=${replaces}`, body);
}

/** @param {Order} order */
export async function startJob(order) {
  const job = await call("POST", "jobs", JSON.stringify(order));
  location.hash = `job/${job.id}`;
}

/** @param {string} path */
export function baseName(path) {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** @param {Job} job */
export function jobName({ id, order }) {
  return `#${id} ${baseName(order.input).replace(/\.\w+$/, "")}`;
}

/** @param {Job} job */
export function resultsOf(job) {
  return new Results(jobName(job), (query) => call("GET", `jobs/${job.id}/results/${query}`), null);
}

/** @param {Job} job */
export function isActive({ state }) {
  return state === "waiting" || state === "running";
}
