// Bars in groups, on a logarithmic scale.
import { extentOf, Frame, numberText, write } from "web/plots/axes.js";
import { drawLegend } from "web/plots/legend.js";

/** @typedef {{label: string, colour: string, values: number[]}} Bars */

const NAME_ROOM = 44;

/**
 * @param {string} title
 * @param {string} of What the groups are.
 * @param {string[]} names
 * @param {string} label
 * @param {Bars[]} all
 * @returns {import("web/plots/figure.js").Plot}
 */
export function barPlot(title, of, names, label, all) {
  const [low, high] = extentOf([[1], ...all.map((bars) => bars.values.filter((own) => own > 0))]);
  const from = Math.max(low, 1e-3) / 2;
  return {
    title,
    draw(pen, whole) {
      const room = drawLegend(
        pen,
        whole,
        all.map((bars) => ({ ...bars, mark: "bar" })),
      );
      const isCrowded = names.some(
        (name) => pen.measureText(name).width > (room.width - 80) / names.length,
      );
      const frame = new Frame(
        pen,
        { ...room, height: room.height - (isCrowded ? NAME_ROOM - 20 : 0) },
        { label: isCrowded ? "" : of, from: -0.5, to: names.length - 0.5 },
        { label, from, to: 1.3 * high, kind: "logarithmic" },
      );
      frame.draw(pen, true, isCrowded ? [] : names.map((text, value) => ({ value, text })));
      const width = (0.76 * frame.area.width) / names.length / all.length;
      names.forEach((name, group) => {
        const [middle, bottom] = frame.place(group, from);
        all.forEach(({ colour, values }, n) => {
          const [, top] = frame.place(group, Math.max(values[group], from));
          pen.fillStyle = colour;
          pen.fillRect(middle + (n - all.length / 2) * width, top, width, bottom - top);
        });
        if (!isCrowded) return;
        pen.save();
        pen.translate(middle, bottom + 8);
        pen.rotate(-Math.PI / 3);
        write(pen, name.length > 9 ? `${name.slice(0, 8)}…` : name, 0, 0, "right");
        pen.restore();
      });
      return {
        at(x) {
          const group = Math.floor((names.length * (x - frame.area.left)) / frame.area.width);
          if (!(group in names)) return null;
          const parts = all.map(
            (bars) => `${bars.label} ${numberText(bars.values[group] ?? NaN, 3)}`,
          );
          const [left, top] = frame.place(group, from);
          return { x: left, y: top, text: `${names[group]}: ${parts.join(", ")}` };
        },
      };
    },
    table: () => [
      [of, ...all.map((bars) => bars.label)],
      ...names.map((name, group) => [name, ...all.map((bars) => bars.values[group])]),
    ],
  };
}
