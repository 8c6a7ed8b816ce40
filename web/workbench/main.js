// The workbench: its list of jobs, and the page that the address names.
import { KINDS } from "web/data/names.js";
import { element, fill, messageOf, notice } from "web/dom.js";
import { call, isActive, jobName } from "web/workbench/api.js";
import { comparePage } from "web/workbench/compare.js";
import { filePage } from "web/workbench/file.js";
import { formPage } from "web/workbench/form.js";
import { homePage } from "web/workbench/home.js";
import { jobPage } from "web/workbench/job.js";

const [BUSY_POLL, IDLE_POLL] = [400, 1000]; // milliseconds

const [jobList, trouble, content] = [element("div"), element("div"), element("div")];
const pages = [
  ["#", "Models"],
  ["#new", "New model"],
  ["#compare", "Compare"],
];
const nav = element(
  "nav",
  { "aria-label": "Pages and jobs" },
  element("strong", {}, "Arenite"),
  element("div", {}, ...pages.map(([href, text]) => element("a", { href }, text))),
  element("h2", {}, "Jobs"),
  jobList,
);
const main = element("main", { tabindex: -1 }, trouble, content);

/** @type {import("web/workbench/page.js").Page & {goTo?: (line: number) => void}} */
let page = { root: content };
let shown = "none";

function markLinks() {
  for (const link of nav.querySelectorAll("a")) {
    link.setAttribute("aria-current", String(link.hash === location.hash));
  }
}

/**
 * @param {string} kind
 * @param {string} name
 * @param {number} line
 */
async function openPage(kind, name, line) {
  if (kind === "job") return jobPage(Number(name));
  if (kind === "file") return filePage(decodeURIComponent(name), line);
  return kind === "new" ? formPage() : kind === "compare" ? comparePage() : homePage();
}

async function route() {
  const [kind, name = "", line] = location.hash.slice(1).split("/");
  const wanted = `${kind}/${name}`;
  if (wanted !== shown) {
    if (page.hasUnsavedText?.() && !confirm("Leave without saving your changes?")) {
      location.hash = shown;
      return;
    }
    shown = wanted;
    const opened = await openPage(kind, name, Number(line ?? 0)).catch((error) => ({
      root: notice(messageOf(error), "error"),
    }));
    if (shown !== wanted) return;
    page = opened;
    fill(content, page.root);
    document.title = `${content.querySelector("h1")?.textContent ?? "Error"} · Arenite`;
    main.focus({ preventScroll: true });
    scrollTo(0, 0);
  }
  if (line) page.goTo?.(Number(line));
  markLinks();
}

/**
 * Links are kept, so that one with the focus keeps it.
 * @param {import("web/workbench/api.js").Job[]} jobs
 */
function showJobs(jobs) {
  const latest = [...jobs].reverse();
  const hashes = latest.map((job) => `#job/${job.id}`);
  if (
    jobs.length === 0 ||
    hashes.join() !== [...jobList.querySelectorAll("a")].map((link) => link.hash).join()
  ) {
    fill(
      jobList,
      ...hashes.map((href) => element("a", { href }, element("span"), element("small"))),
      jobs.length === 0 && element("p", {}, "None yet"),
    );
  }
  latest.forEach((job, n) => {
    const [name, state] = jobList.children[n].children;
    const done = job.progress ? ` ${Math.floor(100 * job.progress.done)}%` : "";
    name.textContent = jobName(job);
    state.textContent = `${KINDS[job.order.kind]}, ${job.state}${done}`;
    state.className = job.state;
  });
  markLinks();
}

async function poll() {
  let pause = IDLE_POLL;
  try {
    const { jobs } = await call("GET", "jobs");
    showJobs(jobs);
    await page.follow?.(jobs);
    fill(trouble);
    if (jobs.some(isActive)) pause = BUSY_POLL;
  } catch (error) {
    if (trouble.textContent !== messageOf(error)) fill(trouble, notice(messageOf(error), "error"));
  }
  setTimeout(poll, pause);
}

document.body.className = "workbench";
document.body.append(nav, main);
addEventListener("hashchange", route);
addEventListener("beforeunload", (event) => page.hasUnsavedText?.() && event.preventDefault());
route();
poll();
