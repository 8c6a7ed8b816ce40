// A deck, a case or any other file: its check, its text, and the jobs that it can start.
import { button, download, element, fill, notice } from "web/dom.js";
import {
  baseName,
  call,
  encodePath,
  fileAddress,
  listFiles,
  send,
  upload,
} from "web/workbench/api.js";
import { Editor } from "web/workbench/editor.js";
import {
  card,
  faultLine,
  fileLink,
  heading,
  messageList,
  placeIn,
  sizeText,
} from "web/workbench/page.js";
import { kindsOf, starterCard } from "web/workbench/starter.js";

const LARGEST_SHOWN = 3e6;
const MOST_LINKS = 40;

/**
 * Text that is not UTF-8 is only shown, since saving would change it.
 * @param {string} path
 */
async function openEditor(path) {
  const response = await send("GET", `files/${encodePath(path)}`);
  const bytes = Number(response.headers.get("Content-Length"));
  if (bytes > LARGEST_SHOWN) {
    response.body?.cancel();
    return notice(`At ${sizeText(bytes)}, the file is too large to show here.`, "empty");
  }
  const text = await response.text();
  if (text.includes("\0")) return notice("The file is not text.", "empty");
  return new Editor(path, text, text.includes("\ufffd"));
}

/**
 * @param {string} path
 * @param {number} line To go to, or 0.
 * @returns {Promise<import("web/workbench/page.js").Page & {goTo: (line: number) => void}>}
 */
export async function filePage(path, line) {
  const opened = await openEditor(path);
  const editor = opened instanceof Editor ? opened : null;
  const folder = path.slice(0, path.lastIndexOf("/") + 1);
  const near = (await listFiles())
    .map((file) => file.path)
    .filter((own) => own.startsWith(folder) && own !== path);
  const kinds = kindsOf(path, editor?.saved);
  const [fault, verdict] = [faultLine(), element("div", { "aria-live": "polite" })];

  async function check() {
    if (!kinds.includes("run")) return;
    fill(verdict, notice("Checking the deck…", "hint"));
    const { is_sound: isSound, messages } = await call("GET", `check/${encodePath(path)}`);
    fill(
      verdict,
      isSound
        ? card("The deck is sound", messageList(messages))
        : element(
            "div",
            { class: "error", role: "alert" },
            element("h3", {}, "The deck has errors"),
            messageList(messages),
          ),
    );
    /** @type {ReturnType<typeof placeIn>[]} */
    const places = messages.map(placeIn);
    const lines = places.flatMap((place) =>
      place?.isFault && place.path === path ? [place.line] : [],
    );
    editor?.mark(lines);
    if (lines.length > 0 && !line) editor?.reveal(lines[0]);
  }

  async function save() {
    if (!editor?.isChanged()) return;
    const text = editor.input.value;
    await upload(path, text, true);
    editor.saved = text;
  }

  const actions = [
    editor &&
      !editor.input.readOnly &&
      button(
        "Save",
        fault.guard(() => save().then(check)),
      ),
    button("Download", () => download(baseName(path), fileAddress(path))),
  ];
  const others = near.slice(0, MOST_LINKS).map((own) => fileLink(own, own.slice(folder.length)));
  const root = element(
    "div",
    {},
    heading(path, ...actions),
    fault.root,
    element(
      "div",
      { class: "stack" },
      kinds.length > 0 && (await starterCard(path, kinds, near, save)),
      verdict,
      editor ? editor.root : opened instanceof HTMLElement && opened,
      others.length > 0 && card("Beside it", element("div", { class: "toolbar" }, ...others)),
    ),
  );

  /** @param {number} wanted */
  function goTo(wanted) {
    editor?.mark([...editor.faulty, wanted]);
    editor?.reveal(wanted);
  }
  fault.guard(check)();
  return { root, goTo, hasUnsavedText: () => Boolean(editor?.isChanged()) };
}
