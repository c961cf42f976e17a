// Paints a scene on a canvas.

/**
 * @typedef {[number, number, number, number]} Area
 * @typedef {[number, number, number]} Stamp A symbol, and its place.
 * @typedef {{text: string, x: number, y: number, size: number, fill: string}} Label
 * @typedef {{path: string, area: Area, fill: ?string, pen: ?[string, number, number[]], built?: Path2D}} Shape
 * @typedef {{frame: Area, symbols: Scene[], marks: (Stamp | Label | Shape)[], spots: [number, Area][]}} Scene
 * @typedef {{scale: number, x: number, y: number}} Camera A point p is shown at p * scale + (x, y).
 * @typedef {CanvasRenderingContext2D} Context
 */

/** A symbol of fewer pixels than this is copied from a bitmap, which is many times quicker. */
const SPRITE_PIXELS = 30;
const SMALLEST_TEXT = 1.5;

/** @param {HTMLCanvasElement} canvas */
export function contextOf(canvas) {
  return /** @type {Context} */ (canvas.getContext("2d"));
}

/** @param {Scene} symbol @param {number} scale */
function sprite(symbol, scale) {
  const [left, top, right, bottom] = symbol.frame;
  const canvas = document.createElement("canvas");
  canvas.width = Math.ceil((right - left) * scale);
  canvas.height = Math.ceil((bottom - top) * scale);
  paint(contextOf(canvas), symbol, { scale, x: -left * scale, y: -top * scale });
  return canvas;
}

/** @param {Context} context @param {Scene} scene @param {Camera} camera */
export function paint(context, scene, { scale, x, y }) {
  const [left, top] = [-x / scale - 1, -y / scale - 1];
  const [right, bottom] = [left + context.canvas.width / scale + 2, top + context.canvas.height / scale + 2];
  const detail = Math.max(scale, 3);
  const sprites = scale < SPRITE_PIXELS ? scene.symbols.map((symbol) => sprite(symbol, detail)) : [];
  const place = () => context.setTransform(scale, 0, 0, scale, x, y);
  Object.assign(context, { lineJoin: "round", textAlign: "center" });
  place();
  for (const mark of scene.marks) {
    if (Array.isArray(mark)) {
      const [index, across, down] = mark;
      if (across < left || across > right || down < top || down > bottom) continue;
      const [symbol, bitmap] = [scene.symbols[index], sprites[index]];
      if (bitmap) {
        context.drawImage(bitmap, across + symbol.frame[0], down + symbol.frame[1], bitmap.width / detail, bitmap.height / detail);
      } else {
        paint(context, symbol, { scale, x: x + across * scale, y: y + down * scale });
        place();
      }
    } else if ("text" in mark) {
      if (mark.size * scale < SMALLEST_TEXT || mark.y < top || mark.y > bottom + mark.size) continue;
      context.resetTransform();
      Object.assign(context, { font: `${mark.size * scale}px "DejaVu Sans", Verdana, sans-serif`, fillStyle: mark.fill });
      context.fillText(mark.text, x + mark.x * scale, y + mark.y * scale);
      place();
    } else if (mark.area[2] >= left && mark.area[0] <= right && mark.area[3] >= top && mark.area[1] <= bottom) {
      mark.built ??= new Path2D(mark.path);
      if (mark.fill) {
        context.fillStyle = mark.fill;
        context.fill(mark.built);
      }
      if (mark.pen) {
        [context.strokeStyle, context.lineWidth] = [mark.pen[0], Math.max(mark.pen[1], 0.25 / scale)];
        context.setLineDash(mark.pen[2]);
        context.stroke(mark.built);
      }
    }
  }
}
