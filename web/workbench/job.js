// One job: its state, what can be done with it, and its results as they come.
import { KINDS } from "web/data/names.js";
import { button, download, element, fill, notice, table } from "web/dom.js";
import { Tabs, tabsOf } from "web/views/tabs.js";
import {
  baseName,
  call,
  fileAddress,
  isActive,
  jobName,
  resultsOf,
  startJob,
} from "web/workbench/api.js";
import { card, faultLine, fileLink, heading, messageList, sizeText } from "web/workbench/page.js";

/** @typedef {import("web/workbench/api.js").Job} Job */

/**
 * @param {Job} job
 * @returns {Promise<(import("web/workbench/api.js").FileEntry & {name: string})[]>}
 */
async function filesOf({ id }) {
  /** @type {import("web/workbench/api.js").FileEntry[]} */
  const files = (await call("GET", `jobs/${id}/files`)).files;
  return files.map((file) => ({ ...file, name: file.path.split("/").slice(3).join("/") }));
}

/** @param {Job} job */
function filesView(job) {
  const root = element("div", { class: "card" });
  let shown = "";
  async function update() {
    const files = await filesOf(job);
    if (JSON.stringify(files) === shown) return;
    shown = JSON.stringify(files);
    const rows = files.map(({ path, name, bytes }) => [
      element("a", { href: fileAddress(path), download: baseName(path) }, name),
      sizeText(bytes),
    ]);
    fill(
      root,
      rows.length > 0 ? table(["File", "Size"], rows) : notice("There are no files yet.", "empty"),
    );
  }
  return { root, update };
}

/** @param {Job} job @param {RegExp} pattern */
async function downloadAll(job, pattern) {
  const files = (await filesOf(job)).filter((file) => pattern.test(file.name));
  if (files.length === 0) throw new Error("The job has no such file.");
  for (const { path } of files) {
    download(baseName(path), fileAddress(path));
    await new Promise((resolve) => setTimeout(resolve, 300)); // or the next would cancel it
  }
}

/** @param {Job} job @returns {[string, boolean, () => Promise<unknown>][]} */
function actionsOf(job) {
  const { id, state, order } = job;
  const isMatched = state === "done" && order.kind === "match";
  async function remove() {
    if (!confirm(`Remove job ${id} with all its results?`)) return;
    await call("DELETE", `jobs/${id}`);
    location.hash = "";
  }
  return [
    ["Cancel", isActive(job), () => call("POST", `jobs/${id}/cancel`)],
    ["Resume", !isActive(job) && state !== "done", () => call("POST", `jobs/${id}/resume`)],
    ["Matched deck", isMatched, () => downloadAll(job, /^matched\//)],
    [
      "Map the sensitivities",
      isMatched,
      () => startJob({ ...order, kind: "sens", method: undefined }),
    ],
    ["Report", state === "done", () => downloadAll(job, /^report\.html$/)],
    ["Remove", state !== "running", remove],
  ];
}

/** @param {Job} job */
function stateLine({ state, since, order, progress }) {
  const when = new Date(1000 * since).toLocaleString();
  const words = progress
    ? `Running: ${progress.text}`
    : `${state[0].toUpperCase()}${state.slice(1)} (${when})`;
  return [
    element("span", { role: "status" }, words),
    " · ",
    fileLink(order.input, order.input),
    order.device ? ` · ${order.device}` : "",
  ];
}

/** @param {number} id @returns {Promise<import("web/workbench/page.js").Page>} */
export async function jobPage(id) {
  /** @type {Job} */
  let job = await call("GET", `jobs/${id}`);
  const [results, tabs, fault] = [resultsOf(job), new Tabs(), faultLine()];
  const [top, trouble, log] = [element("div"), element("div"), element("div")];
  const [line, bar] = [notice("", "hint"), element("progress", { "aria-label": "Progress" })];

  function showState() {
    const actions = actionsOf(job).filter(([, applies]) => applies);
    fill(
      top,
      heading(
        `${jobName(job)}: ${KINDS[job.order.kind]}`,
        ...actions.map(([text, , action]) => button(text, fault.guard(action))),
      ),
    );
    const lines = [...(job.problem ? [job.problem] : []), ...(job.messages ?? []).slice(-30)];
    fill(
      trouble,
      job.state === "failed" &&
        element("div", { class: "error", role: "alert" }, messageList(lines)),
    );
  }

  /** @param {boolean} isNewState */
  async function show(isNewState) {
    if (isNewState) showState();
    fill(line, ...stateLine(job));
    bar.hidden = !isActive(job);
    if (job.progress) bar.value = job.progress.done;
    else bar.removeAttribute("value");
    const messages = job.messages ?? [];
    fill(
      log,
      messages.length > 0
        ? card("Log", messageList(messages))
        : notice("The job has said nothing yet.", "empty"),
    );
    await results.reload(isNewState);
    await tabs.offer([
      ...tabsOf(results),
      ["Log", () => ({ root: log, update: async () => {} })],
      ["Files", () => filesView(job)],
    ]);
  }

  await fault.guard(() => show(true))();
  return {
    root: element("div", {}, top, line, bar, fault.root, trouble, tabs.root),
    async follow(jobs) {
      const latest = jobs.find((own) => own.id === id);
      if (!latest || (latest.since === job.since && latest.state !== "running")) return;
      const before = job.since;
      job = await call("GET", `jobs/${id}`);
      await show(job.since !== before);
    },
  };
}
