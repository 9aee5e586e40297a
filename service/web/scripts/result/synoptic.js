// Species by plot group: constancy and fidelity, under thresholds that the user can change.

import { reporting, requestJson, withQuery } from "../api.js";
import { element, fill, folded, hint, problemBox } from "../dom.js";
import { SchemaForm } from "../forms/form.js";
import { counted } from "../words.js";
import { pagedTable } from "./paged-table.js";

const EXPORT = "synoptic.json";
const HIGH_FIDELITY = 0.5;

export class Synoptic {
  #content = element("div");
  #problem = problemBox();
  #loading = new AbortController();

  constructor(job, exports) {
    this.link = job.links[EXPORT];
    const { options } = exports.find(({ name }) => name === EXPORT);
    this.optionNames = Object.keys(options.properties);
    this.form = new SchemaForm(options, {
      without: job.result.variables_in ? ["variables_in"] : [],
    });
  }

  view() {
    const fields = element(
      "div",
      { class: "grid", onchange: () => this.#load() },
      this.form.nodes(),
    );
    this.#load();
    return [folded("Thresholds", fields), this.#problem, this.#content];
  }

  #load() {
    this.#loading.abort();
    const { signal } = (this.#loading = new AbortController());
    const load = async () => {
      fill(this.#content, hint("Loading…"));
      try {
        const address = withQuery(this.link, await this.form.values());
        fill(this.#content, synopticTable(await requestJson(address, { signal })));
      } catch (error) {
        if (!signal.aborted) fill(this.#content);
        throw error;
      }
    };
    reporting(this.#problem, load, this.form);
  }
}

function synopticTable({ groups, species, options, ungrouped_plots: ungrouped }) {
  const heading = ({ name, plots }) => [name, element("small", {}, counted(plots, "plot"))];
  const line = (one) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, one.label),
      groups.map((_, group) => cell(one, group, one[options.fidelity][group])),
    );
  const headings = ["Species", ...groups.map(heading)];
  const table = pagedTable({ title: "Synoptic table", headings, items: species, line });
  const key = hint(
    "The percentage of each group's plots that hold the species, with its fidelity (phi × 100) " +
      `raised. Diagnostic species are shaded, darker where phi is above ${HIGH_FIDELITY}.` +
      (ungrouped ? ` Left out, for having no group: ${counted(ungrouped, "plot")}.` : ""),
  );
  return element("div", { class: "synoptic" }, key, table);
}

function cell(species, group, fidelity) {
  if (!species.count[group]) return element("td", { class: "faint" }, "·", element("sup"));
  const percent = species.constancy[group];
  const emphasis = fidelity > HIGH_FIDELITY ? "diagnostic highly" : "diagnostic";
  const isDiagnostic = species.diagnostic[group];
  const cover = `cover ${species.cover_min[group]} to ${species.cover_max[group]}`;
  const title = `In ${counted(species.count[group], "plot")}, ${cover}`;
  return element(
    "td",
    { class: isDiagnostic && emphasis, title: isDiagnostic ? `Diagnostic. ${title}` : title },
    percent < 1 ? "<1" : String(Math.round(percent)),
    element("sup", {}, fidelity > 0 && String(Math.round(100 * fidelity))),
  );
}
