// Pixels that know what they show. They are painted here and not by WebGL, which remote desktops
// often lack, and since a canvas's own polygons would leave seams.

export class Picture {
  /** @param {import("web/plots/axes.js").Area} area */
  constructor(area) {
    this.area = area;
    this.width = Math.max(1, Math.round(area.width * devicePixelRatio));
    this.height = Math.max(1, Math.round(area.height * devicePixelRatio));
    this.items = new Int32Array(this.width * this.height).fill(-1);
    this.distances = new Float32Array(this.items.length).fill(Infinity);
  }

  /**
   * What is at a place of the canvas, or -1.
   * @param {number} x
   * @param {number} y
   */
  itemAt(x, y) {
    const column = Math.floor((x - this.area.left) * devicePixelRatio);
    const row = Math.floor((y - this.area.top) * devicePixelRatio);
    const isInside = column >= 0 && column < this.width && row >= 0 && row < this.height;
    return isInside ? this.items[row * this.width + column] : -1;
  }

  /**
   * @param {Float32Array} points For each quadrilateral, four times a place on the canvas and a
   *     distance from the eye. They become pixels.
   */
  addQuadrilaterals(points) {
    for (let at = 0; at < points.length; at += 3) {
      points[at] = (points[at] - this.area.left) * devicePixelRatio - 0.5;
      points[at + 1] = (points[at + 1] - this.area.top) * devicePixelRatio - 0.5;
    }
    for (let at = 0; at < points.length; at += 12) {
      this.addTriangle(points, at, at + 3, at + 6);
      this.addTriangle(points, at, at + 6, at + 9);
    }
  }

  /**
   * @param {Float32Array} points
   * @param {number} a
   * @param {number} b
   * @param {number} c
   */
  addTriangle(points, a, b, c) {
    const [x, y, distance] = [points[a], points[a + 1], points[a + 2]];
    const [bx, by, cx, cy] = [points[b] - x, points[b + 1] - y, points[c] - x, points[c + 1] - y];
    const inverse = 1 / (bx * cy - cx * by);
    const left = Math.max(Math.ceil(x + Math.min(0, bx, cx)), 0);
    const right = Math.min(x + Math.max(0, bx, cx), this.width - 1);
    const bottom = Math.min(y + Math.max(0, by, cy), this.height - 1);
    for (let row = Math.max(Math.ceil(y + Math.min(0, by, cy)), 0); row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        const ofB = ((column - x) * cy - cx * (row - y)) * inverse;
        const ofC = (bx * (row - y) - (column - x) * by) * inverse;
        if (!(ofB >= -1e-6 && ofC >= -1e-6 && ofB + ofC <= 1 + 1e-6)) continue;
        const own = distance + ofB * (points[b + 2] - distance) + ofC * (points[c + 2] - distance);
        const pixel = row * this.width + column;
        if (own >= this.distances[pixel]) continue;
        this.distances[pixel] = own;
        this.items[pixel] = a / 12;
      }
    }
  }

  /**
   * @param {import("web/plots/axes.js").Pen} pen
   * @param {Uint32Array} colours Of the items.
   * @param {boolean} hasOutlines
   */
  paint(pen, colours, hasOutlines) {
    const { items, width, area } = this;
    const image = new ImageData(width, this.height);
    const pixels = new Uint32Array(image.data.buffer);
    for (let pixel = 0; pixel < items.length; pixel++) {
      const item = items[pixel];
      const isEdge = hasOutlines && (items[pixel + 1] !== item || items[pixel + width] !== item);
      pixels[pixel] = item < 0 ? 0xffffffff : isEdge ? shaded(colours[item], 0.88) : colours[item];
    }
    const [left, top] = [area.left, area.top].map((at) => Math.round(at * devicePixelRatio));
    pen.putImageData(image, left, top);
  }
}

/**
 * @param {number} pixel
 * @param {number} light From 0 to 1.
 */
export function shaded(pixel, light) {
  const [r, g, b] = [
    light * (pixel & 255),
    light * ((pixel >> 8) & 255),
    light * ((pixel >> 16) & 255),
  ];
  return (255 << 24) | (b << 16) | (g << 8) | r;
}
