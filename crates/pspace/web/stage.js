// A scene that can be panned, zoomed and pointed at.

import { contextOf, paint } from "./painter.js";

/** @import { Scene, Camera } from "./painter.js" */

/** A scene that takes longer than this to paint is moved as a bitmap until the gesture pauses. */
const FRAME_MS = 12;
const PAUSE_MS = 150;
/** The most pixels for a cell when the whole scene is shown. */
const LARGEST_FIT = 120;
const DRAG_PIXELS = 5;

export class Stage extends HTMLElement {
  /** @type {(part: number) => void} */
  onpick = () => {};
  /** @type {(part: ?number) => void} */
  onpoint = () => {};
  /** @type {Set<number>} The parts to light. */
  lit = new Set();
  /** @type {Map<number, boolean>} For some cells, whether a winning move goes through them. */
  badges = new Map();

  #canvas = document.createElement("canvas");
  #bitmap = document.createElement("canvas");
  /** @type {Scene} */
  #scene = { frame: [0, 0, 1, 1], symbols: [], marks: [], spots: [] };
  /** @type {Camera} */
  #camera = { scale: 1, x: 0, y: 0 };
  /** @type {?Camera} The camera that the bitmap was painted with. */
  #painted = null;
  #isFitted = true;
  #cost = 0;
  #frame = 0;
  #pause = 0;
  /** @type {?{x: number, y: number, isDrag: boolean}} */
  #press = null;

  connectedCallback() {
    this.append(this.#canvas);
    new ResizeObserver(() => this.#resize()).observe(this);
    this.onpointerdown = (event) => {
      this.#press = event.button === 0 ? { x: event.clientX, y: event.clientY, isDrag: false } : null;
      this.setPointerCapture(event.pointerId);
    };
    this.onpointermove = (event) => this.#move(event);
    this.onpointerleave = () => this.onpoint(null);
    this.onpointercancel = () => (this.#press = null);
    this.onpointerup = (event) => {
      if (this.#press?.isDrag === false) this.onpick(this.#partAt(event) ?? -1);
      this.#press = null;
    };
    this.onwheel = (event) => {
      event.preventDefault();
      const [across, down] = this.#pixel(event);
      const { scale, x, y } = this.#camera;
      const wanted = scale * Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002));
      const factor = Math.min(Math.max(wanted, this.#fitted().scale / 4), 600) / scale;
      this.#aim({ scale: scale * factor, x: across + (x - across) * factor, y: down + (y - down) * factor });
    };
    this.oncontextmenu = (event) => {
      event.preventDefault();
      this.#isFitted = true;
      this.#resize();
    };
  }

  /** Keeps the user's pan and zoom, unless this is another board. @param {Scene} scene */
  show(scene) {
    this.#isFitted ||= scene.spots.length !== this.#scene.spots.length;
    this.#scene = scene;
    this.#resize();
  }

  /** Where a part is in the window. @param {number} part */
  locate(part) {
    const [left, top, right, bottom] = this.#scene.spots.find((spot) => spot[0] === part)?.[1] ?? [0, 0, 0, 0];
    const [{ scale, x, y }, box] = [this.#camera, this.getBoundingClientRect()];
    return { x: box.x + (((left + right) / 2) * scale + x) / devicePixelRatio, y: box.y + (((top + bottom) / 2) * scale + y) / devicePixelRatio };
  }

  refresh() {
    if (this.#frame) return;
    this.#frame = requestAnimationFrame(() => {
      this.#frame = 0;
      if (this.#canvas.width > 0 && this.#canvas.height > 0) this.#compose();
    });
  }

  #fitted() {
    const [[left, top, right, bottom], { width, height }] = [this.#scene.frame, this.#canvas];
    const scale = Math.min((0.96 * width) / (right - left), (0.96 * height) / (bottom - top), LARGEST_FIT * devicePixelRatio);
    return { scale, x: (width - (left + right) * scale) / 2, y: (height - (top + bottom) * scale) / 2 };
  }

  #resize() {
    const [width, height] = [this.clientWidth, this.clientHeight].map((length) => Math.round(length * devicePixelRatio));
    if (width !== this.#canvas.width || height !== this.#canvas.height) Object.assign(this.#canvas, { width, height });
    if (this.#isFitted) this.#camera = this.#fitted();
    this.#repaint();
  }

  #repaint() {
    this.#painted = null;
    this.refresh();
  }

  /** @param {Camera} camera */
  #aim(camera) {
    [this.#camera, this.#isFitted] = [camera, false];
    clearTimeout(this.#pause);
    if (this.#cost < FRAME_MS) return this.#repaint();
    this.#pause = setTimeout(() => this.#repaint(), PAUSE_MS);
    this.refresh();
  }

  /** @param {MouseEvent} event */
  #pixel(event) {
    const box = this.getBoundingClientRect();
    return [(event.clientX - box.x) * devicePixelRatio, (event.clientY - box.y) * devicePixelRatio];
  }

  /** Of the spots under the pointer, the one whose middle is nearest. @param {MouseEvent} event */
  #partAt(event) {
    const [[across, down], camera] = [this.#pixel(event), this.#camera];
    const [x, y] = [(across - camera.x) / camera.scale, (down - camera.y) / camera.scale];
    let [found, least] = [/** @type {?number} */ (null), Infinity];
    for (const [part, area] of this.#scene.spots) {
      if (x < area[0] || x > area[2] || y < area[1] || y > area[3]) continue;
      const distance = Math.hypot(area[0] + area[2] - 2 * x, area[1] + area[3] - 2 * y);
      if (distance <= least) [found, least] = [part, distance];
    }
    return found;
  }

  /** @param {PointerEvent} event */
  #move(event) {
    if (!this.#press) return this.onpoint(this.#partAt(event));
    const [across, down] = [event.clientX - this.#press.x, event.clientY - this.#press.y];
    if (!this.#press.isDrag && Math.hypot(across, down) < DRAG_PIXELS) return;
    this.#press = { x: event.clientX, y: event.clientY, isDrag: true };
    const { scale, x, y } = this.#camera;
    this.#aim({ scale, x: x + across * devicePixelRatio, y: y + down * devicePixelRatio });
  }

  #compose() {
    const [context, { scale, x, y }, start] = [contextOf(this.#canvas), this.#camera, performance.now()];
    const isFresh = !this.#painted;
    if (!this.#painted) {
      Object.assign(this.#bitmap, { width: this.#canvas.width, height: this.#canvas.height });
      paint(contextOf(this.#bitmap), this.#scene, this.#camera);
      this.#painted = this.#camera;
    }
    const ratio = scale / this.#painted.scale;
    context.reset();
    context.setTransform(ratio, 0, 0, ratio, x - this.#painted.x * ratio, y - this.#painted.y * ratio);
    context.drawImage(this.#bitmap, 0, 0);
    if (isFresh) this.#cost = performance.now() - start;
    context.resetTransform();
    if (this.lit.size > 0 || this.badges.size > 0) this.#annotate(context);
  }

  /** @param {CanvasRenderingContext2D} context */
  #annotate(context) {
    const [{ scale, x, y }, glow, badged] = [this.#camera, new Path2D(), new Set()];
    const radius = Math.min(0.14 * scale, 11 * devicePixelRatio);
    Object.assign(context, { font: `bold ${1.4 * radius}px sans-serif`, textAlign: "center", textBaseline: "middle" });
    for (const [part, area] of this.#scene.spots) {
      if (!this.lit.has(part) && !this.badges.has(part)) continue;
      const [left, top, right, bottom] = area.map((length, index) => length * scale + (index % 2 ? y : x));
      if (this.lit.has(part)) glow.rect(left - 2, top - 2, right - left + 4, bottom - top + 4);
      if (!this.badges.has(part) || badged.has(part) || radius < 2) continue;
      badged.add(part);
      const [across, down, wins] = [right - 0.2 * scale, top + (bottom - top > 0.9 * scale ? 0.25 : 0) * scale, this.badges.get(part)];
      context.fillStyle = wins ? "#007a59" : "#e2e2e2";
      context.beginPath();
      context.arc(across, down, radius, 0, 2 * Math.PI);
      context.fill();
      context.fillStyle = wins ? "#fff" : "#444";
      context.fillText(wins ? "✓" : "✗", across, down + 0.1 * radius);
    }
    context.fillStyle = "#f5c40066";
    context.fill(glow);
  }
}

customElements.define("game-stage", Stage);
