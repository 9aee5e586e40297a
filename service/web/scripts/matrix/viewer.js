// One arrangement of the table on a canvas, with zoom, pan and a cursor.

import { element } from "../dom.js";
import { paintCells, paintCursor } from "./paint-cells.js";
import { FONT, GROUP_BAND, labelRoom, paintMargins } from "./paint-margins.js";
import { clamp, Scale } from "./scale.js";

export const ZOOM_STEP = 1.6;

const ROOMY_CELL = { width: 36, height: 20 };
const LARGEST_CELL = { width: 48, height: 28 };
const MOST_LABEL_ROOM = { left: 190, top: 90 };
const STEPS_BY_KEY = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};
const ZOOM_BY_KEY = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP, 0: 0 };

export class Viewer {
  // The indices { row, column } of the marked cell.
  #cursor = null;
  #dragged = null;
  #isPaintDue = false;
  // All but the cursor, and the view that it shows: pointing then costs the same on any table.
  #picture = element("canvas").getContext("2d");
  #pictureView = "";

  /** `onCursor` is told of the cell that the user points at, or null. */
  constructor(title, content, onCursor) {
    const x = new Scale(content.columns.count, ROOMY_CELL.width, LARGEST_CELL.width);
    const y = new Scale(content.rows.count, ROOMY_CELL.height, LARGEST_CELL.height);
    this.scene = { ...content, x, y };
    this.onCursor = onCursor;
    this.canvas = element("canvas", {
      tabindex: 0,
      role: "application",
      "aria-label": title,
      onkeydown: (event) => this.#onKey(event),
      onpointerdown: (event) => this.#onPress(event),
      onpointermove: (event) => this.#onMove(event),
      onlostpointercapture: () => (this.#dragged = null),
      onpointerleave: (event) => event.pointerType === "mouse" && onCursor(null),
      ondblclick: (event) => this.zoomBy(ZOOM_STEP ** 2, event.offsetX, event.offsetY),
      onwheel: (event) => this.#onWheel(event),
    });
    this.context = this.canvas.getContext("2d");
    this.context.font = FONT;
    this.labelRooms = [content.rows, content.columns].map((side) => labelRoom(this.context, side));
    new ResizeObserver(() => this.#repaint()).observe(this.canvas);
  }

  get #isShown() {
    return this.canvas.clientWidth > 0;
  }

  mark(cursor) {
    this.#cursor = cursor;
    this.#repaint();
  }

  /** The factor 0 shows the whole table. */
  zoomBy(factor, left, top) {
    if (!this.#isShown) return;
    this.#layOut();
    const { x, y } = this.scene;
    const zoom = clamp(x.zoom * factor, 1, Math.max(x.greatestZoom, y.greatestZoom));
    x.zoomTo(zoom, left);
    y.zoomTo(zoom, top);
    this.canvas.classList.toggle("zoomed", zoom > 1);
    this.#repaint();
  }

  #repaint() {
    if (this.#isPaintDue) return;
    this.#isPaintDue = true;
    requestAnimationFrame(() => {
      this.#isPaintDue = false;
      if (this.#isShown) this.#paint();
    });
  }

  #paint() {
    const { x, y } = this.scene;
    const size = this.#layOut();
    const view = String([size.width, size.height, devicePixelRatio, x.zoom, x.first, y.first]);
    if (view !== this.#pictureView) {
      this.#pictureView = view;
      clear(this.#picture, size);
      paintCells(this.#picture, this.scene);
      paintMargins(this.#picture, this.scene);
    }
    clear(this.context, size);
    this.context.drawImage(this.#picture.canvas, 0, 0, size.width, size.height);
    if (this.#cursor) paintCursor(this.context, this.scene, this.#cursor);
  }

  #layOut() {
    const { rows, x, y } = this.scene;
    const width = this.canvas.clientWidth;
    const left = Math.round(Math.min(this.labelRooms[0], MOST_LABEL_ROOM.left, 0.3 * width));
    const top = clamp(this.labelRooms[1], 16, MOST_LABEL_ROOM.top);
    const room = Math.min(rows.count * ROOMY_CELL.height, Math.max(280, 0.62 * innerHeight));
    const height = Math.round(top + room + GROUP_BAND);
    this.canvas.style.height = `${height}px`;
    x.fit(left, Math.max(1, width - left - GROUP_BAND));
    y.fit(top, room);
    return { width, height };
  }

  #onPress(event) {
    if (event.button !== 0) return;
    this.canvas.setPointerCapture(event.pointerId);
    this.#dragged = event;
    this.#onMove(event);
  }

  #onMove(event) {
    const { rows, columns, x, y } = this.scene;
    if (this.#dragged?.pointerId === event.pointerId) {
      x.panBy(event.clientX - this.#dragged.clientX);
      y.panBy(event.clientY - this.#dragged.clientY);
      this.#dragged = event;
    }
    const [row, column] = [
      rows.indices[y.placeAt(event.offsetY)],
      columns.indices[x.placeAt(event.offsetX)],
    ];
    this.onCursor(row === undefined || column === undefined ? null : { row, column });
  }

  /** The wheel scrolls the page, unless the user has picked the picture or is pinching. */
  #onWheel(event) {
    const isZoomingOut = event.deltaY > 0;
    const isPicked = document.activeElement === this.canvas;
    const zooms = isPicked && !(isZoomingOut && this.scene.x.zoom === 1);
    if (!(zooms || event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    this.zoomBy(ZOOM_STEP ** clamp(-event.deltaY / 100, -1, 1), event.offsetX, event.offsetY);
  }

  #onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { rows, columns, x, y } = this.scene;
    const cursor = this.#cursor;
    let down = cursor ? rows.places[cursor.row] : y.start;
    let across = cursor ? columns.places[cursor.column] : x.start;
    if (event.key in ZOOM_BY_KEY) {
      const anchor = cursor ? [x.pixel(across + 0.5), y.pixel(down + 0.5)] : [];
      this.zoomBy(ZOOM_BY_KEY[event.key], ...anchor);
      if (!cursor) [down, across] = [y.start, x.start];
    } else if (event.key in STEPS_BY_KEY) {
      const stride = (scale) => (event.shiftKey ? Math.ceil((scale.end - scale.start) / 5) : 1);
      const [rowSteps, columnSteps] = cursor ? STEPS_BY_KEY[event.key] : [0, 0];
      down = clamp(down + rowSteps * stride(y), 0, rows.count - 1);
      across = clamp(across + columnSteps * stride(x), 0, columns.count - 1);
      this.onCursor({ row: rows.indices[down], column: columns.indices[across] });
    } else {
      return;
    }
    event.preventDefault();
    y.bringIntoView(down);
    x.bringIntoView(across);
  }
}

/** Setting a canvas's size clears it, and its state too. */
function clear(context, { width, height }) {
  context.canvas.width = Math.round(width * devicePixelRatio);
  context.canvas.height = Math.round(height * devicePixelRatio);
  context.scale(context.canvas.width / width, context.canvas.height / height);
  context.font = FONT;
}
