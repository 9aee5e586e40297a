// A result: its main figures, and a tab for each way to look at it.

import { element, factList, hint, warningList } from "../dom.js";
import { comparison } from "../matrix/comparison.js";
import { brief, number, sideNoun, spaced, titled } from "../words.js";
import { downloads } from "./downloads.js";
import { rankings } from "./rankings.js";
import { Synoptic } from "./synoptic.js";
import { tabs } from "./tabs.js";

const SIDES = ["rows", "columns"];
const SETTINGS = ["effort", "seed", "transform", "min_frequency", "time_limit", "version"];

/** `table` is a promise, so that all but the picture can be read while the cells load. */
export function resultView(job, table, exports) {
  const { result } = job;
  const synoptic = hasPlotGroups(result) && new Synoptic(job, exports);
  const views = [
    ["Table", async () => comparison(await table, result)],
    result.rankings && ["Rankings", () => rankings(result)],
    synoptic && ["Synoptic", () => synoptic.view()],
    ["Settings", () => settings(result)],
    ["Downloads", () => downloads(job, exports, synoptic)],
  ];
  return [figures(result), warningList(result.warnings), tabs(views.filter(Boolean))];
}

const hasPlotGroups = (result) =>
  result.kind === "data" &&
  SIDES.some((side) => side !== result.variables_in && result[side].groups);

function figures(result) {
  const { criterion, blocks, seconds, stopped } = result;
  const facts = [];
  if (criterion) {
    const sense = criterion.sense === "max" ? "higher is better" : "lower is better";
    const note = criterion.proven_optimal ? "proven optimal" : sense;
    facts.push([titled(criterion.name), [number(criterion.value, 6), element("small", {}, note)]]);
  }
  for (const side of result.kind === "data" ? SIDES : ["rows"]) {
    const count = result[side].groups?.reduce((most, group) => Math.max(most, group), 0);
    const noun = result.kind === "data" ? sideNoun(result, side) : "objects";
    if (count) facts.push([`Groups of ${noun}`, number(count)]);
  }
  if (blocks?.[0]?.rows) facts.push(["Blocks", number(blocks.length)]);
  const cutShort = stopped === "time_limit" && element("small", {}, "stopped by the time limit");
  facts.push(["Time", [`${number(seconds, 2)} s`, cutShort]]);
  const list = factList(facts);
  list.classList.add("figures");
  return list;
}

function settings(result) {
  const given = (entries) =>
    factList(
      entries
        .filter(([, value]) => value !== null)
        .map(([name, value]) => [titled(name), brief(value)]),
    );
  const isPlain = ([, value]) => typeof value !== "object";
  const details = Object.entries(result.details);
  const longer = details.filter((entry) => !isPlain(entry) && entry[1] !== null);
  const longerNames = longer.map(([name]) => spaced(name)).join(", ");
  return [
    given([...Object.entries(result.params), ...SETTINGS.map((name) => [name, result[name]])]),
    details.length > 0 && element("h3", {}, "Details of the result"),
    given(details.filter(isPlain)),
    longer.length > 0 && hint(`The download result.json also holds: ${longerNames}.`),
  ];
}
