// Making a model from a form.
import { withUnit } from "web/data/names.js";
import { button, download, element, fill, labelled } from "web/dom.js";
import { listFiles, upload } from "web/workbench/api.js";
import { deckOf } from "web/workbench/deck.js";
import { wellsEditor } from "web/workbench/form_wells.js";
import { changeUnits, faultOf, SECTIONS, unitOf, usualModel } from "web/workbench/model.js";
import { card, faultLine, heading } from "web/workbench/page.js";

const SIDES = [
  ["X-", "Low x"],
  ["X", "High x"],
  ["Y-", "Low y"],
  ["Y", "High y"],
];

// It outlasts the page, so that one can come back and make a variant.
const model = usualModel();

/** @param {import("web/workbench/model.js").Field} field */
function numberField([key, label, quantity, , min, max]) {
  const step = quantity === "count" ? 1 : "any";
  const input = element("input", {
    type: "number",
    required: true,
    value: model.numbers[key],
    "aria-label": label,
    step,
    min,
    max: max ?? false,
  });
  input.addEventListener("input", () => {
    if (input.validity.valid) model.numbers[key] = input.valueAsNumber;
  });
  return labelled(withUnit(label, unitOf(model, quantity)), input);
}

/** @param {string[]} side */
function sideField([side, label]) {
  const input = element(
    "select",
    { "aria-label": label },
    element("option", {}, "closed"),
    element("option", { selected: model.sides.includes(side) }, "held"),
  );
  input.addEventListener("change", () => {
    model.sides = [
      ...model.sides.filter((own) => own !== side),
      ...(input.value === "held" ? [side] : []),
    ];
  });
  return labelled(label, input);
}

/**
 * @param {"name" | "start"} key
 * @param {string} label
 * @param {Record<string, string>} attributes
 */
function textField(key, label, attributes) {
  const input = element("input", {
    required: true,
    value: model[key],
    "aria-label": label,
    ...attributes,
  });
  input.addEventListener("input", () => (model[key] = input.value));
  return labelled(label, input);
}

/** @param {() => void} changed */
function generalFields(changed) {
  const units = element(
    "select",
    { "aria-label": "Units" },
    element("option", {}, "METRIC"),
    element("option", { selected: model.units === "FIELD" }, "FIELD"),
  );
  units.addEventListener("change", () => {
    changeUnits(model, units.value === "FIELD" ? "FIELD" : "METRIC");
    changed();
  });
  const rule = { pattern: "\\w[\\w\\-]{0,63}", title: "Letters, digits, _ and -" };
  return [
    textField("name", "Name", rule),
    labelled("Units", units),
    textField("start", "Start", { type: "date" }),
  ];
}

/** @returns {Promise<import("web/workbench/page.js").Page>} */
export async function formPage() {
  const [wells, fault, sections] = [
    wellsEditor(model),
    faultLine(),
    element("div", { class: "gallery" }),
  ];
  /** @param {string} title @param {HTMLElement[]} fields */
  const section = (title, fields) => card(title, element("div", { class: "fields" }, ...fields));
  function showSections() {
    fill(
      sections,
      ...Object.entries(SECTIONS).map(([title, fields]) =>
        section(title, [
          ...(title === "Sides" ? SIDES.map(sideField) : []),
          ...fields.map(numberField),
        ]),
      ),
    );
    wells.refresh();
  }
  showSections();
  const placing = card("Wells", wells.map, wells.rows);
  const form = element(
    "form",
    { class: "stack", change: wells.drawMap, submit: (event) => event.preventDefault() },
    section("Model", generalFields(showSections)),
    sections,
    placing,
  );

  /** @param {(deck: string) => Promise<void>} action */
  const withDeck = (action) =>
    fault.guard(async () => {
      if (!form.reportValidity()) return;
      if (faultOf(model)) throw new Error(faultOf(model));
      await action(deckOf(model));
    });
  const save = withDeck(async (deck) => {
    const path = `${model.name}/${model.name}.DATA`;
    const isTaken = (await listFiles()).some((file) => file.path === path);
    if (isTaken && !confirm(`Replace ${path}?`)) return;
    await upload(path, deck, isTaken);
    location.hash = `file/${encodeURIComponent(path)}`;
  });
  const take = withDeck(async (deck) => download(`${model.name}.DATA`, new Blob([deck])));
  const top = heading(
    "New model",
    button("Download the deck", take),
    button("Save and open", save, "main"),
  );
  return { root: element("div", {}, top, fault.root, form) };
}
