// Paints the labels, left of the cells and above them, and the groups, right of them and below.

export const FONT = "11px system-ui, sans-serif";
export const GROUP_BAND = 18;

const LINE_HEIGHT = 11;
const SAMPLED_LINE_HEIGHT = 32;
const GAP = 7;
const MEASURED_LABELS = 300;
const COLOURS = { label: "#2c3831", sample: "#667169", bands: ["#dfe7dc", "#c9d6c6"] };

/** The room that most of a side's labels need. */
export function labelRoom(context, side) {
  const step = Math.ceil(side.count / MEASURED_LABELS);
  let widest = 0;
  for (let index = side.count - 1; index >= 0; index -= step) {
    widest = Math.max(widest, context.measureText(side.label(index)).width);
  }
  return Math.ceil(widest + GAP + 2);
}

export function paintMargins(context, { rows, columns, x, y }) {
  context.textBaseline = "middle";
  eachLabel(context, rows, y, (label, middle, isSample) => {
    context.textAlign = "right";
    context.fillText(shortened(context, label, x.origin - GAP), x.origin - GAP, middle);
    if (isSample) context.fillRect(x.origin - 5, Math.floor(middle), 4, 1);
  });
  const liesFlat = y.origin - GAP <= x.size;
  eachLabel(context, columns, x, (label, middle, isSample) => {
    context.textAlign = liesFlat ? "center" : "left";
    if (liesFlat) context.fillText(label, middle, y.origin - GAP - 1, x.size);
    else upright(context, shortened(context, label, y.origin - GAP), middle, y.origin - GAP);
    if (isSample) context.fillRect(Math.floor(middle), y.origin - 5, 1, 4);
  });

  const [right, bottom, depth] = [x.origin + x.length + 3, y.origin + y.length + 3, GROUP_BAND - 3];
  context.textAlign = "center";
  eachGroup(context, rows, y, {
    band: (start, length) => context.fillRect(right, start, depth, length),
    name: (text, middle) =>
      context.measureText(text).width <= depth
        ? context.fillText(text, right + depth / 2, middle + 0.5)
        : upright(context, text, right + depth / 2, middle),
  });
  eachGroup(context, columns, x, {
    band: (start, length) => context.fillRect(start, bottom, length, depth),
    name: (text, middle) => context.fillText(text, middle, bottom + depth / 2 + 0.5),
  });
}

/** Where not all labels fit, an even sample is shown, each with a tick at its place. */
function eachLabel(context, side, scale, paint) {
  const step = scale.size >= LINE_HEIGHT ? 1 : Math.ceil(SAMPLED_LINE_HEIGHT / scale.size);
  context.fillStyle = step > 1 ? COLOURS.sample : COLOURS.label;
  for (let place = Math.ceil(scale.start / step) * step; place < scale.end; place += step) {
    const middle = scale.pixel(place + 0.5);
    if (scale.placeAt(middle) !== null) paint(side.label(side.indices[place]), middle, step > 1);
  }
}

function eachGroup(context, side, scale, paint) {
  side.runs.forEach((run, place) => {
    const start = Math.max(scale.pixel(run.start), scale.origin);
    const length = Math.min(scale.pixel(run.end), scale.origin + scale.length) - start;
    if (length <= 0 || run.name === null) return;
    context.fillStyle = COLOURS.bands[place % 2];
    paint.band(start, length);
    context.fillStyle = COLOURS.label;
    if (length >= Math.max(LINE_HEIGHT, context.measureText(run.name).width)) {
      paint.name(run.name, start + length / 2);
    }
  });
}

function upright(context, text, left, top) {
  context.save();
  context.translate(left, top);
  context.rotate(-Math.PI / 2);
  context.fillText(text, 0, 0);
  context.restore();
}

function shortened(context, text, room) {
  const width = (candidate) => context.measureText(candidate).width;
  if (width(text) <= room) return text;
  let kept = text.slice(0, Math.ceil((text.length * room) / width(text)));
  while (kept && width(`${kept}…`) > room) kept = kept.slice(0, -1);
  return `${kept}…`;
}
