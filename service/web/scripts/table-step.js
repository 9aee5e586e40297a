// Taking a file, and storing it anew whenever the user corrects how it is read.

import { asTextFields, Problem, reporting, request, requestJson } from "./api.js";
import { byId, fill, say } from "./dom.js";
import { absolve, blame, SchemaForm } from "./forms/form.js";

const USUAL_OPTIONS = ["cover_scale"];

/** Fires `newfile` when a file is taken, and `change` when the stored `table` changes. */
export class TableStep extends EventTarget {
  table = null;
  isUnused = false;
  #file = null;
  // What the user said, which a layout that names its species may overrule.
  #orientation = null;
  #readings = 0;
  #pending = null;
  #whole = null;

  constructor(optionsSchema) {
    super();
    this.form = new SchemaForm(optionsSchema, { without: ["variables_in"] });
    const isUsual = (name) => USUAL_OPTIONS.includes(name);
    fill(byId("usual-file-options"), this.form.nodes(isUsual));
    fill(
      byId("other-file-options"),
      this.form.nodes((name) => !isUsual(name)),
    );
    this.#listen();
  }

  get hasFile() {
    return this.#file !== null;
  }

  #listen() {
    const input = byId("file");
    byId("choose-file").addEventListener("click", () => input.click());
    input.addEventListener("change", () => {
      if (input.files.length) this.#takeFile(input.files[0]);
      input.value = "";
    });
    byId("example").addEventListener("click", () => {
      const fetchExample = async () => (await request("web/examples/dune.csv")).content;
      this.#take("dune.csv", fetchExample, { isExample: true });
    });
    acceptDrops(byId("drop-zone"), (file) => this.#takeFile(file));
    byId("reading-form").addEventListener("submit", (event) => event.preventDefault());
    byId("reading-form").addEventListener("change", ({ target }) => {
      if (target.name === "variables_in") this.#orientation = target.value;
      if (this.#file) this.#read();
    });
    addEventListener("pagehide", (event) => event.persisted || this.#discardIfUnused());
  }

  #takeFile(file) {
    // A copy, since browsers refuse to send a file again once it has been edited.
    this.#take(file.name, async () => new Blob([await file.arrayBuffer()]));
  }

  #take(name, load, { isExample = false } = {}) {
    this.#file = { name, content: load() };
    this.#orientation = isExample ? "rows" : null;
    this.form.set({});
    this.#showSource(name, isExample);
    this.dispatchEvent(new Event("newfile"));
    this.#read();
  }

  /** Goes on with the table of a job that was opened by its link. */
  adopt(table) {
    if (table.id === this.table?.id) return;
    this.#readings++;
    this.#file = this.#orientation = null;
    say(byId("table-problem"), null);
    this.clearProblem();
    this.#showSource("The table of this job", false);
    this.#replaceTable(table, { isUnused: false });
  }

  #showSource(name, isExample) {
    byId("file-name").textContent = name;
    byId("file-hint").hidden = true;
    byId("example-credit").hidden = !isExample;
    byId("file-options").hidden = !this.#file;
    byId("reading-form").hidden = false;
    byId("drop-zone").classList.add("filled");
  }

  #read() {
    const reading = ++this.#readings;
    const isLatest = () => reading === this.#readings;
    const store = async () => {
      let table = null;
      byId("drop-zone").ariaBusy = "true";
      try {
        table = await this.#upload();
      } catch (error) {
        if (isLatest()) throw this.#withNamedOptions(error);
      } finally {
        if (isLatest()) this.#replaceTable(table, { isUnused: true });
        else if (table) discard(table);
      }
    };
    this.#pending = reporting(byId("table-problem"), store, this, this.form);
  }

  /** A refusal that blames the file may still name the option that would get it read. */
  #withNamedOptions(problem) {
    for (const error of problem.errors ?? []) {
      const named = [...error.detail.matchAll(/`(\w+)`/g)].map(([, name]) => name);
      const option = named.find((name) => this.form.fields.has(name));
      if (error.pointer === "/file" && option) error.pointer = `/${option}`;
    }
    return problem;
  }

  async #upload() {
    const { name, content } = this.#file;
    const options = { ...(await this.form.values()), variables_in: this.#orientation ?? "" };
    const body = new FormData();
    for (const [option, text] of asTextFields(options)) body.append(option, text);
    body.append("file", await content, name);
    return requestJson("v1/tables", { method: "POST", body });
  }

  #replaceTable(table, { isUnused }) {
    this.#discardIfUnused();
    this.table = table;
    this.isUnused = isUnused;
    byId("drop-zone").ariaBusy = "false";
    byId("orientation").hidden = Boolean(table) && table.kind !== "data";
    byId("orientation").disabled = !this.#file && Boolean(table.variables_in);
    for (const radio of byId("reading-form").elements.variables_in) {
      radio.checked = radio.value === (table?.variables_in ?? this.#orientation);
    }
    this.dispatchEvent(new Event("change"));
  }

  #discardIfUnused() {
    if (this.table && this.isUnused) discard(this.table);
  }

  /** The `table` of a submission, once the latest correction has been read. */
  async reference() {
    await this.#pending;
    if (!this.table) {
      const detail = this.#file ? "The file could not be read yet." : "Choose a table first.";
      throw new Problem({ detail });
    }
    return { id: this.table.id, variables_in: this.table.variables_in ?? this.#orientation };
  }

  /** A table that this page stored and no job uses is deleted when another replaces it. */
  markUsed(tableLink, isUsed) {
    if (tableLink === this.table?.links.self) this.isUnused = this.hasFile && !isUsed;
  }

  /** A table with its cells. The latest is kept, since one table often serves many jobs. */
  async whole(link = this.table.links.self) {
    if (this.#whole?.links.self !== link) this.#whole = await requestJson(link);
    return this.#whole;
  }

  /** Takes the problems that the orientation settles, of a file or of a job. */
  showProblem({ errors = [] }) {
    const error = errors.find(({ pointer }) => pointer.endsWith("/variables_in"));
    const field = byId("orientation");
    if (!error || field.hidden || field.disabled) return false;
    blame(field, error.detail);
    return true;
  }

  clearProblem() {
    absolve(byId("orientation"));
  }
}

/** If this fails, the table stays until it expires, which is nothing to trouble the user with. */
const discard = (table) =>
  request(table.links.self, { method: "DELETE", keepalive: true }).catch(() => {});

/** A file dropped anywhere counts, as a near miss would otherwise leave the page. */
function acceptDrops(zone, onFile) {
  const carriesFile = (event) => event.dataTransfer.types.includes("Files");
  addEventListener("dragover", (event) => {
    if (!carriesFile(event)) return;
    event.preventDefault();
    zone.classList.add("inviting");
  });
  addEventListener("dragleave", () => zone.classList.remove("inviting"));
  addEventListener("drop", (event) => {
    zone.classList.remove("inviting");
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    onFile(event.dataTransfer.files[0]);
  });
}
