// The rankings of a result, best first.

import { element } from "../dom.js";
import { brief, number, sideNoun, titled } from "../words.js";
import { pagedTable } from "./paged-table.js";

const NOT_MEASURES = ["rank", "index", "label"];

export function rankings(result) {
  const sides = result.variables_in === "columns" ? ["columns", "rows"] : ["rows", "columns"];
  const sections = sides
    .filter((side) => result.rankings[side]?.length)
    .map((side) => ranking(titled(sideNoun(result, side)), result.rankings[side]));
  return element("div", { class: "rankings" }, sections);
}

function ranking(noun, entries) {
  const measures = Object.keys(entries[0]).filter(
    (name) => !NOT_MEASURES.includes(name) && entries.some((entry) => entry[name] !== null),
  );
  const largest = entries.reduce((most, { score }) => Math.max(most, Math.abs(score)), 0);
  const line = (entry) =>
    element(
      "tr",
      {},
      element("td", {}, number(entry.rank)),
      element("th", { scope: "row" }, entry.label),
      measures.map((name) => element("td", {}, measure(entry, name))),
      element("td", { "aria-hidden": "true" }, bar(entry.score, largest)),
    );
  const table = pagedTable({
    title: `Ranking of ${noun.toLowerCase()}`,
    headings: ["Rank", "Name", ...measures.map(titled), ""],
    items: entries.map((entry) => ({ ...entry, label: entry.label ?? String(entry.index) })),
    line,
  });
  return element("section", {}, element("h3", {}, noun), table);
}

function measure(entry, name) {
  const value = entry[name];
  // JSON has no infinity, so such a score arrives as a rank without one.
  if (name === "score" && value === null && entry.rank !== null) return "infinite";
  return typeof value === "number" ? number(value, 4) : brief(value);
}

function bar(score, largest) {
  const node = element("span", { class: score < 0 ? "bar negative" : "bar" });
  node.style.setProperty("--share", Math.abs(score) / largest || 0);
  return node;
}
