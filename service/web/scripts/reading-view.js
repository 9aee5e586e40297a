// The account of how a table was read: its size, its corner, and what was recognised.

import { byId, element, factList, fill, hint, warningList } from "./dom.js";
import { brief, number, sideNoun, titled } from "./words.js";

const MARKS = { "\t": "tab", ";": "semicolon", ",": "comma", "|": "bar", " ": "space" };

export function showReading(table) {
  byId("reading").hidden = !table;
  if (!table) return;
  const [rows, columns] = table.shape;
  const size = (count, side) => `${number(count)} ${sideNoun(table, side)}`;
  byId("table-size").textContent = `${size(rows, "rows")} × ${size(columns, "columns")}`;
  const facts = Object.entries({ kind: table.kind, total: table.total, ...table.reading })
    .filter(([, value]) => value !== null && value.length !== 0)
    .map(([name, value]) => [titled(name), (name === "separator" && MARKS[value]) || brief(value)]);
  fill(
    byId("reading-account"),
    warningList(table.warnings),
    element("div", { class: "scroller", tabindex: 0 }, corner(table)),
    hint("The top left corner. If labels or values look wrong, change the reading options."),
    factList(facts),
  );
}

function corner({ shape, preview: { row_labels, column_labels, values } }) {
  const heading = (scope, labels, index) =>
    element("th", { scope }, labels?.[index] ?? String(index + 1));
  const cell = (value) => element("td", { class: !value && "faint" }, value ? number(value) : "·");
  const more =
    shape[1] > values[0].length ? () => element("td", { class: "faint" }, "…") : () => null;
  const headings = values[0].map((_, column) => heading("col", column_labels, column));
  const lines = values.map((line, row) =>
    element("tr", {}, heading("row", row_labels, row), line.map(cell), more()),
  );
  return element(
    "table",
    { id: "preview", "aria-label": "The table's first rows and columns" },
    element("thead", {}, element("tr", {}, element("td"), headings, more())),
    element("tbody", {}, lines),
  );
}
