// Controls for lists of the table's rows or columns, and for their groups.

import { element, fill } from "../dom.js";
import { moment, titled } from "../words.js";

export const listArea = (placeholder) =>
  element("textarea", { rows: 2, spellcheck: "false", placeholder });

/** One entry on each line; a single line is split at its tabs, or else its commas. */
export function linesIn(text) {
  const separator = [/\n/, /\t/].find((mark) => mark.test(text.trim())) ?? ",";
  return text
    .trim()
    .split(separator)
    .map((entry) => entry.trim());
}

/** Labels can be numerals, so the user says whether labels or positions are meant. */
export function itemsControl(name) {
  const input = element("select", {}, new Option("by label"), new Option("by position, from 1"));
  const area = listArea("One on each line, or with commas");
  area.ariaLabel = `${titled(name)}, the list`;
  return {
    input,
    extras: area,
    read() {
      if (!area.value.trim()) return null;
      if (input.selectedIndex === 0) return linesIn(area.value);
      return area.value
        .split(/[\s,;]+/)
        .filter(Boolean)
        .map(position);
    },
    write(value) {
      input.selectedIndex = typeof value?.[0] === "number" ? 1 : 0;
      area.value = value?.join("\n") ?? "";
    },
  };
}

function position(entry) {
  if (!/^\d+$/.test(entry)) throw new Error(`“${entry}” is not a position. Is it a label?`);
  return Number(entry);
}

const PLACEHOLDERS = {
  list: "wet, wet, dry, …\nor one on each line",
  by_label: "p1, wet\np2, dry",
};

/**
 * `sources` has the current `table()`, its `headerData()`, the `earlierJobs()`, and fires
 * `change` when any of these does.
 */
export function partitionControl(name, sources) {
  const area = listArea();
  area.ariaLabel = `${titled(name)}, the groups`;
  const showArea = () => {
    area.hidden = !(input.value in PLACEHOLDERS);
    area.placeholder = PLACEHOLDERS[input.value] ?? "";
  };
  const input = element("select", { onchange: showArea });
  const offer = (chosen) => {
    fill(input, partitionOptions(name, sources, chosen)).value = chosen;
    if (input.selectedIndex < 0) input.value = "";
    showArea();
  };
  sources.addEventListener("change", () => offer(input.value));
  return {
    input,
    extras: area,
    async read() {
      const [, source, which] = input.value.match(/^(\w*):?(.*)$/s);
      if (source === "job") return { job: which };
      if (source === "header") return (await sources.headerData())[which].map(groupOrNone);
      if (source && !area.value.trim()) throw new Error("Write the groups, or choose “not set”.");
      if (source === "list") return linesIn(area.value).map(groupOrNone);
      return source ? { by_label: groupsByLabel(area.value) } : null;
    },
    write(value) {
      const pairs = Object.entries(value?.by_label ?? {});
      const lines = Array.isArray(value) ? value.map((group) => [group]) : pairs;
      area.value = lines.map((line) => line.map((part) => part ?? NONE).join("\t")).join("\n");
      if (value?.job) offer(`job:${value.job}`);
      else offer(value ? (pairs.length ? "by_label" : "list") : "");
    },
  };
}

const NONE = "NA";
const groupOrNone = (group) => (group === "" || group === NONE ? null : group);

function groupsByLabel(text) {
  const lines = text.split("\n").filter((line) => line.trim());
  const pairs = lines.map((line) => {
    const [, label, group] = line.match(/^(.+)\t(.*)$/) ?? line.match(/^(.+)[,;](.*)$/) ?? [];
    if (!label) throw new Error(`“${line}” needs a label, a comma or tab, and a group.`);
    return [label.trim(), groupOrNone(group.trim())];
  });
  return Object.fromEntries(pairs);
}

function partitionOptions(name, sources, chosen) {
  const table = sources.table();
  const speciesParam = table?.variables_in === "columns" ? "column_partition" : "row_partition";
  const fields = (name !== speciesParam && table?.reading.header_data) || [];
  const jobs = sources
    .earlierJobs()
    .map((job) => new Option(`${titled(job.method)}, ${moment(job.created)}`, `job:${job.id}`));
  if (chosen.startsWith("job:") && !jobs.some(({ value }) => value === chosen)) {
    jobs.push(new Option(`Job ${chosen.slice("job:".length)}`, chosen));
  }
  const group = (label, options) => options.length > 0 && element("optgroup", { label }, options);
  return [
    new Option("not set", ""),
    new Option("a list, in the table's order", "list"),
    new Option("labels with their groups", "by_label"),
    group(
      "From header data",
      fields.map((field) => new Option(field, `header:${field}`)),
    ),
    group("The groups of an earlier job", jobs),
  ];
}
