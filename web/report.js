// report.html. Each of its blocks of data is a query on one line, and then the answer.
import { KINDS } from "web/data/names.js";
import { Results } from "web/data/results.js";
import { element, messageOf, notice } from "web/dom.js";
import { tabsOf } from "web/views/tabs.js";

function readAnswers() {
  const blocks = document.querySelectorAll('script[type="application/json"]');
  return new Map(
    Array.from(blocks, (block) => {
      const text = block.textContent ?? "";
      return [text.slice(0, text.indexOf("\n")), text.slice(text.indexOf("\n"))];
    }),
  );
}

/**
 * All views stand under each other, so that it can be read through and printed.
 * @param {HTMLElement} main
 */
async function show(main) {
  const answers = readAnswers();
  /** @param {string} query */
  const ask = async (query) => JSON.parse(answers.get(query) ?? "null");
  const results = new Results("", ask, [...answers.keys()]);
  await results.reload(true);
  const { command, inputs, status, message } = await ask("record");
  const name = String(inputs.case ?? "").replace(/.*\//, "");
  document.title = `${KINDS[command]}: ${name}`;
  main.append(element("h1", {}, document.title), notice(inputs.title ?? "", "hint"));
  if (status !== "ok") main.append(notice(`It did not run to its end: ${message}`, "error"));
  for (const [title, make] of tabsOf(results)) {
    const view = make();
    main.append(element("section", { "aria-label": title }, element("h2", {}, title), view.root));
    await view.update();
  }
}

const page = document.body.appendChild(element("main", { class: "report" }));
show(page).catch((error) =>
  page.append(notice(`The report is damaged: ${messageOf(error)}`, "error")),
);
