// A plot on a canvas: its size, its readout by pointer or by keys, and its downloads.
import { csvOf } from "web/data/csv.js";
import { button, download, element } from "web/dom.js";
import { FONT, write } from "web/plots/axes.js";

/** @typedef {{x: number, y: number, text: string}} Reading */

/**
 * @typedef {object} Probe What a plot that has been drawn does with the pointer and the keys.
 * @property {(x: number, y: number) => Reading | null} at
 * @property {(key: string) => Reading | null} [step] By default, arrows move the pointer.
 * @property {(right: number, down: number, zoom: number) => void} [turn]
 * @property {(place: number[] | null) => void} [pick] By a click there, or by Enter.
 */

/**
 * @typedef {object} Plot
 * @property {string} title
 * @property {(pen: import("web/plots/axes.js").Pen, room: import("web/plots/axes.js").Area)
 *     => Probe} draw
 * @property {() => import("web/data/csv.js").Cell[][]} table
 */

/** @type {Record<string, number[]>} Right, down and in. */
export const MOVES = {
  ArrowLeft: [-1, 0, 0],
  ArrowRight: [1, 0, 0],
  ArrowUp: [0, -1, 0],
  ArrowDown: [0, 1, 0],
  "+": [0, 0, 1],
  "-": [0, 0, -1],
  Home: [-1e9, 0, 0],
  End: [1e9, 0, 0],
};

const TITLE_ROOM = 34;

export class Figure {
  /** @param {string} [kind] A class of style.css. */
  constructor(kind = "") {
    /** @type {Plot | null} */
    this.plot = null;
    /** @type {Probe} */
    this.probe = { at: () => null };
    /** @type {number[] | null} */
    this.pointer = null;
    this.canvas = element("canvas", { tabindex: 0, role: "img" });
    this.marker = element("div", { class: "marker", hidden: true });
    this.readout = element("output", { "aria-live": "polite" });
    const caption = element(
      "figcaption",
      {},
      this.readout,
      button("PNG", () => this.canvas.toBlob((blob) => blob && this.save("png", blob)), "quiet"),
      button("CSV", () => this.save("csv", csvOf(this.plot?.table() ?? [])), "quiet"),
    );
    this.root = element("figure", { class: kind }, this.canvas, this.marker, caption);

    new ResizeObserver(() => this.draw()).observe(this.canvas);
    this.canvas.addEventListener("pointermove", (event) => this.follow(event));
    this.canvas.addEventListener("pointerleave", () => this.read(null));
    this.canvas.addEventListener("blur", () => this.read(null));
    this.canvas.addEventListener("keydown", (event) => this.press(event));
    this.canvas.addEventListener("click", (at) => this.probe.pick?.([at.offsetX, at.offsetY]));
    this.canvas.addEventListener("wheel", (event) => this.zoom(event), { passive: false });
  }

  /** @param {Plot} plot */
  show(plot) {
    this.plot = plot;
    this.canvas.setAttribute("aria-label", plot.title);
    this.draw();
  }

  draw() {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const pen = this.canvas.getContext("2d");
    if (!this.plot || !pen || width === 0) return;
    this.canvas.width = Math.round(width * devicePixelRatio);
    this.canvas.height = Math.round(height * devicePixelRatio);
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.fillStyle = "white";
    pen.fillRect(0, 0, width, height);
    pen.textBaseline = "middle";
    pen.font = `600 ${FONT.replace("12", "14")}`;
    let title = this.plot.title;
    while (title.length > 2 && pen.measureText(title).width > width - 20) {
      title = `${title.slice(0, -2)}…`;
    }
    write(pen, title, 10, 17, "left");
    pen.font = FONT;
    const room = { left: 4, top: TITLE_ROOM, width: width - 8, height: height - TITLE_ROOM - 2 };
    this.probe = this.plot.draw(pen, room);
    this.canvas.classList.toggle("turns", Boolean(this.probe.turn));
  }

  /** @param {string} extension @param {Blob} blob */
  save(extension, blob) {
    const words = this.plot?.title.toLowerCase().match(/[a-z0-9]+/g) ?? ["plot"];
    download(`${words.join("-").slice(0, 80)}.${extension}`, blob);
  }

  /** @param {Reading | null} reading */
  read(reading) {
    this.readout.textContent = reading?.text ?? "";
    this.marker.hidden = !reading;
    if (reading)
      Object.assign(this.marker.style, { left: `${reading.x}px`, top: `${reading.y}px` });
  }

  /**
   * @param {number} right
   * @param {number} down
   * @param {number} zoom
   */
  turn(right, down, zoom) {
    this.probe.turn?.(right, down, zoom);
    this.read(null);
    this.draw();
  }

  /** @param {PointerEvent} event */
  follow(event) {
    if (event.buttons && this.probe.turn) this.turn(event.movementX, event.movementY, 0);
    else this.read(this.probe.at(event.offsetX, event.offsetY));
  }

  /**
   * Only once it has been clicked, so that the page can scroll past.
   * @param {WheelEvent} event
   */
  zoom(event) {
    if (!this.probe.turn || document.activeElement !== this.canvas) return;
    event.preventDefault();
    this.turn(0, 0, -Math.sign(event.deltaY));
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const [x, y] = this.pointer ?? [width / 2, height / 2];
    if (event.key === "Enter") this.probe.pick?.(null);
    if (!(event.key in MOVES) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    const [right, down, zoom] = MOVES[event.key];
    if (this.probe.step) {
      this.read(this.probe.step(event.key));
    } else if (this.probe.turn) {
      this.turn(20 * Math.sign(right), 20 * down, zoom);
    } else {
      const stride = event.shiftKey ? 2 : 10;
      const [left, top] = [x + stride * right, y + stride * down];
      this.pointer = [Math.min(Math.max(left, 0), width), Math.min(Math.max(top, 0), height)];
      const [across, along] = this.pointer;
      this.read(this.probe.at(across, along) ?? { x: across, y: along, text: "" });
    }
  }
}

/** Figures side by side, which are kept when their plots change. */
export class Gallery {
  /** @param {string} [kind] Of its figures. */
  constructor(kind = "") {
    this.kind = kind;
    /** @type {Figure[]} */
    this.figures = [];
    this.root = element("div", { class: "gallery" });
  }

  /** @param {Plot[]} plots */
  show(plots) {
    for (const figure of this.figures.splice(plots.length)) figure.root.remove();
    while (this.figures.length < plots.length) {
      this.figures.push(new Figure(this.kind));
      this.root.append(this.figures[this.figures.length - 1].root);
    }
    plots.forEach((plot, n) => this.figures[n].show(plot));
  }
}
