// Several runs and matches on the same plots.
import { element, fill, notice } from "web/dom.js";
import { curvesView } from "web/views/curves.js";
import { call, isActive, jobName, resultsOf } from "web/workbench/api.js";
import { faultLine, heading } from "web/workbench/page.js";

/** @returns {Promise<import("web/workbench/page.js").Page>} */
export async function comparePage() {
  /** @type {import("web/workbench/api.js").Job[]} */
  const all = (await call("GET", "jobs")).jobs;
  const jobs = all.filter(({ order }) => order.kind === "run" || order.kind === "match");
  if (jobs.length === 0) {
    const remark = notice(
      "Simulations and matches can be compared here, once there are some.",
      "empty",
    );
    return { root: element("div", {}, heading("Compare"), remark) };
  }
  const results = jobs.map(resultsOf);
  /** @type {import("web/data/results.js").Results[]} */
  const chosen = [];
  const [view, fault] = [curvesView(chosen), faultLine()];
  const boxes = jobs.map((_, n) =>
    element("input", { type: "checkbox", checked: n >= jobs.length - 2 }),
  );
  const refresh = fault.guard(async () => {
    const wanted = results.filter((_, n) => boxes[n].checked);
    await Promise.all(wanted.map((own) => own.reload(true)));
    chosen.splice(0, Infinity, ...wanted);
    await view.update();
  });
  const picker = element("div", { class: "toolbar", change: refresh });
  fill(
    picker,
    ...jobs.map((job, n) => element("label", {}, boxes[n], `${jobName(job)} (${job.order.kind})`)),
  );
  await refresh();

  let wasActive = true;
  return {
    root: element(
      "div",
      {},
      heading("Compare"),
      element("div", { class: "stack" }, picker),
      fault.root,
      view.root,
    ),
    async follow(latest) {
      const isAnyActive = latest.some(
        (own) => isActive(own) && boxes[jobs.findIndex(({ id }) => id === own.id)]?.checked,
      );
      if (isAnyActive || wasActive) await refresh();
      wasActive = isAnyActive;
    },
  };
}
