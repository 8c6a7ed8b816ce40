// The form's wells: a map on which a click places one, and their table.
import { Choice, toolbar } from "web/controls.js";
import { ofFloat } from "web/data/csv.js";
import { button, element, fill, notice, table } from "web/dom.js";
import { Frame } from "web/plots/axes.js";
import { drawWell } from "web/plots/cells.js";
import { BAR_ROOM, ColourScale } from "web/plots/colours.js";
import { Figure, MOVES } from "web/plots/figure.js";
import { Picture } from "web/plots/picture.js";
import { permeabilityOf } from "web/workbench/deck.js";
import { addWell, unitOf } from "web/workbench/model.js";

/** @typedef {import("web/workbench/model.js").Model} Model */

/**
 * @param {Model} model
 * @param {number[]} cursor The cell that the keys are at.
 * @param {(i: number, j: number) => void} choose
 * @returns {import("web/plots/figure.js").Plot}
 */
function mapPlot(model, cursor, choose) {
  const { nx, ny, dx, dy } = model.numbers;
  const values = permeabilityOf(model, 0);
  const scale = new ColourScale("logarithmic", "Permeability (mD)", [values]);
  return {
    title: "Wells, on the top layer",
    draw(pen, room) {
      const unit = unitOf(model, "length");
      const frame = new Frame(
        pen,
        { ...room, width: room.width - BAR_ROOM },
        { label: `x (${unit})`, from: 0, to: nx * dx },
        { label: `y (${unit})`, from: 0, to: ny * dy },
        true,
      );
      const picture = new Picture(frame.area);
      const { width, height } = picture;
      picture.items.forEach((_, pixel) => {
        const j = ny - 1 - Math.floor((ny * Math.floor(pixel / width)) / height);
        picture.items[pixel] = j * nx + Math.floor((nx * (pixel % width)) / width);
      });
      picture.paint(
        pen,
        Uint32Array.from(values, (value) => scale.pixelOf(value)),
        6 * nx < frame.area.width,
      );
      frame.draw(pen, false);
      scale.draw(pen, frame.area);
      /** @param {number} i @param {number} j */
      const centreOf = (i, j) => frame.place((i - 0.5) * dx, (j - 0.5) * dy);
      for (const well of model.wells.filter(({ i, j }) => i <= nx && j <= ny)) {
        drawWell(pen, well, centreOf(well.i, well.j), true, frame.area.left + frame.area.width);
      }

      /** @param {number} i @param {number} j */
      const moveTo = (i, j) => {
        cursor.splice(0, 2, Math.min(Math.max(i, 1), nx), Math.min(Math.max(j, 1), ny));
        const [x, y] = centreOf(cursor[0], cursor[1]);
        return { x, y, text: `Cell ${cursor.join(", ")}` };
      };
      /** @param {number} x @param {number} y */
      const at = (x, y) => {
        const cell = picture.itemAt(x, y);
        return cell < 0 ? null : moveTo((cell % nx) + 1, Math.floor(cell / nx) + 1);
      };
      return {
        at,
        step: (key) => moveTo(cursor[0] + MOVES[key][0], cursor[1] - MOVES[key][1]),
        pick: (place) => (!place || at(place[0], place[1])) && choose(cursor[0], cursor[1]),
      };
    },
    table: () => [
      ["i", "j", scale.axis.label],
      ...Array.from(values, (value, cell) => [
        (cell % nx) + 1,
        Math.floor(cell / nx) + 1,
        ofFloat(value),
      ]),
    ],
  };
}

/** @param {Model} model */
export function wellsEditor(model) {
  const [figure, rows, cursor] = [new Figure("large"), element("div"), [1, 1]];
  const kind = new Choice("A click places", () => {});
  kind.offer([
    ["injector", "An injector"],
    ["producer", "A producer"],
  ]);

  /**
   * A click on a well takes it away.
   * @param {number} i
   * @param {number} j
   */
  function choose(i, j) {
    const found = model.wells.findIndex((well) => well.i === i && well.j === j);
    if (found >= 0) model.wells.splice(found, 1);
    else addWell(model, kind.input.value === "injector", i, j);
    refresh();
  }

  /** @param {import("web/workbench/model.js").FormWell} well @param {number} n */
  function rowOf(well, n) {
    const name = element("input", { value: well.name, "aria-label": `Name of well ${n + 1}` });
    name.addEventListener("input", () => (well.name = name.value));
    /** @type {("i" | "j" | "top" | "bottom" | "rate" | "pressure")[]} */
    const keys = ["i", "j", "top", "bottom", "rate", "pressure"];
    const inputs = keys.map((key, column) => {
      const limits = column < 4 ? { min: 1, step: 1 } : { min: 0, step: "any" };
      const input = element("input", {
        type: "number",
        required: true,
        value: well[key],
        "aria-label": `${key} of well ${n + 1}`,
        ...limits,
      });
      input.addEventListener("input", () => (well[key] = input.valueAsNumber));
      return input;
    });
    const remove = button(
      "Remove",
      () => {
        model.wells.splice(n, 1);
        refresh();
      },
      "quiet",
    );
    return [name, well.isInjector ? "injector" : "producer", ...inputs, remove];
  }

  const drawMap = () => figure.show(mapPlot(model, cursor, choose));
  function refresh() {
    const head = [
      "Name",
      "Kind",
      "i",
      "j",
      "From layer",
      "To layer",
      `Rate (${unitOf(model, "rate")})`,
      `Pressure limit (${unitOf(model, "pressure")})`,
      "",
    ];
    fill(
      rows,
      model.wells.length > 0
        ? table(head, model.wells.map(rowOf))
        : notice("There are no wells yet.", "empty"),
    );
    drawMap();
  }
  refresh();
  const hint = notice(
    "Or move on the map with the arrow keys, and press Enter. A second click removes the well.",
    "hint",
  );
  return { map: element("div", {}, toolbar(kind), hint, figure.root), rows, refresh, drawMap };
}
