// The table before and after, with one set of controls and one cursor.

import { button, element, fill, hint, newId } from "../dom.js";
import { number } from "../words.js";
import { arrangement } from "./arrangement.js";
import { Cells } from "./cells.js";
import { Shading } from "./shading.js";
import { Viewer, ZOOM_STEP } from "./viewer.js";

const WIDE_ENOUGH_FOR_BOTH = "(min-width: 1100px)";
const MOST_COLUMNS_FOR_BOTH = 60;
const HELP =
  "Click the picture, then scroll or press + and − to zoom, and drag to pan. " +
  "The arrow keys go from cell to cell, faster with Shift.";

export function comparison(table, result) {
  const cells = new Cells(table);
  const shading = new Shading(cells.values, table.kind);
  const arrangements = { Before: arrangement(table), After: arrangement(table, result) };
  const readout = element("p", { class: "readout", role: "status" });

  function onCursor(cursor) {
    for (const { viewer } of panes) viewer.mark(cursor);
    fill(readout, cursor && describe(cursor, cells, arrangements.After));
  }

  const panes = Object.entries(arrangements).map(([name, shown]) => {
    const title = `The table ${name.toLowerCase()}`;
    const viewer = new Viewer(title, { cells, shading, ...shown }, onCursor);
    const figure = element("figure", {}, element("figcaption", {}, name), viewer.canvas);
    return { name, viewer, figure };
  });

  function show(choice) {
    for (const { name, figure } of panes) figure.hidden = choice !== name && choice !== "Both";
  }

  const zoomButton = (text, label, factor) =>
    button(text, () => panes.forEach(({ viewer }) => viewer.zoomBy(factor)), {
      "aria-label": label,
    });
  const fitsTwice =
    matchMedia(WIDE_ENOUGH_FOR_BOTH).matches && table.shape[1] <= MOST_COLUMNS_FOR_BOTH;
  const firstChoice = fitsTwice ? "Both" : "After";
  show(firstChoice);
  return [
    element(
      "div",
      { class: "toolbar" },
      switcher(["Before", "After", "Both"], firstChoice, show),
      legend(shading),
      zoomButton("−", "Zoom out", 1 / ZOOM_STEP),
      zoomButton("+", "Zoom in", ZOOM_STEP),
      zoomButton("Fit", "Fit the whole table", 0),
    ),
    readout,
    element(
      "div",
      { class: "panes" },
      panes.map(({ figure }) => figure),
    ),
    hint(HELP),
  ];
}

function describe({ row, column }, cells, { rows, columns }) {
  const item = (side, index) => {
    const group = side.groupName(index);
    const note = side.groupNames ? ` (${group})` : ` (group ${group})`;
    return [element("b", {}, side.label(index)), group !== null && note];
  };
  const value = element("b", {}, number(cells.at(row, column), 6));
  return [item(rows, row), " × ", item(columns, column), ": ", value];
}

function switcher(choices, chosen, onChoice) {
  const name = newId();
  const labels = choices.map((choice) => {
    const onchange = () => onChoice(choice);
    const radio = element("input", { type: "radio", name, checked: choice === chosen, onchange });
    return element("label", {}, radio, choice);
  });
  return element("div", { class: "segments", role: "radiogroup", "aria-label": "Show" }, labels);
}

function legend(shading) {
  const ramp = element("span", { class: "ramp" });
  ramp.style.background = shading.gradient();
  const [least, greatest] = [number(shading.least, 3), number(shading.greatest, 3)];
  const attributes = {
    class: "legend",
    role: "img",
    "aria-label": `Shades from ${least} to ${greatest}`,
  };
  return element("span", attributes, least, ramp, greatest);
}
