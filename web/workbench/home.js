// The first page: examples, uploads, and the models that the served folder has.
import { button, element, fill, labelled, notice, table } from "web/dom.js";
import { baseName, call, listFiles, upload } from "web/workbench/api.js";
import { card, faultLine, fileLink, heading, sizeText } from "web/workbench/page.js";
import { kindsOf } from "web/workbench/starter.js";

/** @param {string} path */
function open(path) {
  location.hash = `file/${encodeURIComponent(path)}`;
}

/** @type {Record<string, string>} */
const ABOUT = {
  thesis: "Waterflood",
  channels: "Waterflood with observations, to match",
  seismic: "Seismic shot",
  dns: "Flow",
};

async function examplesCard() {
  /** @type {string[]} */
  const paths = (await call("GET", "examples")).files;
  const options = Object.entries(ABOUT).flatMap(([folder, about]) =>
    paths
      .filter((path) => path.split("/")[1] === folder && /\.(DATA|yaml)$/.test(path))
      .map((value) => element("option", { value }, `${about}: ${baseName(value)}`)),
  );
  const choice = element("select", { "aria-label": "Example" }, ...options);
  const fault = faultLine();
  const copy = fault.guard(async () => {
    await call("POST", `examples/${choice.value.split("/")[1]}`);
    open(choice.value);
  });
  return card(
    "Open an example",
    notice("It is copied into the served folder, where you can change it.", "hint"),
    element("div", { class: "toolbar" }, choice, button("Open", copy, "main")),
    fault.root,
  );
}

/**
 * A deck that is among the files is opened.
 * @param {() => Promise<void>} changed
 */
function uploadCard(changed) {
  const folder = element("input", {
    placeholder: "named after the deck",
    "aria-label": "Into the folder",
  });
  const [fault, progress] = [faultLine(), notice("", "hint")];

  /** @param {File[]} files */
  async function send(files) {
    const names = files.map((file) => file.webkitRelativePath || file.name);
    const main =
      names.find((name) => /\.data$/i.test(name)) ?? names.find((name) => kindsOf(name).length > 0);
    const usual = files[0].webkitRelativePath
      ? ""
      : baseName(main ?? "uploads").replace(/\.\w+$/, "");
    const prefix = (folder.value || usual).replace(/(.)\/*$/, "$1/");
    const { limits } = await call("GET", "server");
    const large = files.find((file) => file.size > limits.upload_bytes);
    if (large)
      throw new Error(`${large.name} is over the limit of ${sizeText(limits.upload_bytes)}.`);
    const present = new Set((await listFiles()).map((file) => file.path));
    const taken = names.filter((name) => present.has(prefix + name));
    if (
      taken.length > 0 &&
      !confirm(`Replace ${taken.join(", ")} in ${prefix || "the served folder"}?`)
    )
      return;
    for (const [n, file] of files.entries()) {
      progress.textContent = `Uploading ${names[n]}, ${n + 1} of ${files.length}`;
      await upload(prefix + names[n], file, taken.includes(names[n]));
    }
    progress.textContent = `Uploaded ${files.length} file(s).`;
    if (main) open(prefix + main);
    else await changed();
  }

  const pickers = ["Files", "Or a folder"].map((label, n) => {
    const input = element("input", {
      type: "file",
      multiple: true,
      webkitdirectory: n > 0,
      "aria-label": label,
    });
    input.addEventListener(
      "change",
      fault.guard(async () => {
        const files = [...(input.files ?? [])].filter(
          (file) => !/(^|\/)\./.test(file.webkitRelativePath),
        );
        input.value = "";
        if (files.length > 0) await send(files);
      }),
    );
    return labelled(label, input);
  });
  return card(
    "Upload",
    notice("A deck with its includes and observations, or a wave or flow case.", "hint"),
    element("div", { class: "toolbar" }, labelled("Into the folder", folder), ...pickers),
    progress,
    fault.root,
  );
}

/** @returns {Promise<import("web/workbench/page.js").Page>} */
export async function homePage() {
  const list = element("div");
  async function refresh() {
    const { files, is_whole: isWhole } = await call("GET", "files");
    /** @type {import("web/workbench/api.js").FileEntry[]} */
    const models = files.filter(
      (/** @type {{path: string}} */ file) => kindsOf(file.path).length > 0,
    );
    const rows = models.map(({ path, bytes }) => [fileLink(path, path), sizeText(bytes)]);
    fill(
      list,
      rows.length > 0
        ? table(["Deck or case", "Size"], rows)
        : notice("There is no deck or case here yet.", "empty"),
      !isWhole && notice("The folder has more files than are listed.", "hint"),
    );
  }
  await refresh();
  const form = card(
    "Make a model",
    notice("A box of rock with oil and water, and wells that you place on a map.", "hint"),
    button("Open the form", () => (location.hash = "new"), "main"),
  );
  const ways = element("div", { class: "gallery" }, await examplesCard(), form);
  const cards = element(
    "div",
    { class: "stack" },
    ways,
    uploadCard(refresh),
    card("In the served folder", list),
  );
  return { root: element("div", {}, heading("Models"), cards) };
}
