// Choosing a method and its parameters, and submitting the job.

import { reporting, requestJson } from "./api.js";
import { byId, element, fill, prose, say } from "./dom.js";
import { SchemaForm } from "./forms/form.js";
import { titled } from "./words.js";

const FIRST_CHOICE = "diagonal_seriation";

export class MethodStep {
  #select = byId("method");
  // A method's form is kept, so that a look at another method loses nothing.
  #forms = new Map();
  #isSubmitting = false;

  constructor(catalogue, tableStep, sources, onJob) {
    Object.assign(this, { tableStep, sources, onJob });
    this.methods = new Map(catalogue.methods.map((method) => [method.name, method]));
    this.options = new SchemaForm(catalogue.job_options, { without: ["method", "params"] });
    fill(byId("job-options"), this.options.nodes());
    fill(this.#select, [...Map.groupBy(catalogue.methods, ({ family }) => family)].map(family));
    this.#choose(FIRST_CHOICE);

    this.#select.addEventListener("change", () => this.#choose(this.#select.value));
    tableStep.addEventListener("change", () => this.#offerMethodsFor(tableStep.table));
    byId("method-form").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#run();
    });
  }

  /** Sets the form to what gave this result. */
  restore(result) {
    if (!this.methods.has(result.method)) return;
    this.#choose(result.method);
    this.params.set(result.params);
    this.options.set(result);
  }

  #choose(name) {
    const method = this.methods.get(name);
    if (!this.#forms.has(name)) {
      const where = { pointer: "/params", sources: this.sources };
      this.#forms.set(name, new SchemaForm(method.params, where));
    }
    this.params = this.#forms.get(name);
    this.#select.value = name;
    fill(byId("method-summary"), prose(method.summary));
    fill(byId("params"), this.params.nodes());
    say(byId("method-problem"), null);
  }

  #offerMethodsFor(table) {
    if (!table) return;
    const options = [...this.#select.options];
    for (const option of options) {
      option.disabled = !this.methods.get(option.value).kinds.includes(table.kind);
    }
    const isStillOffered = !this.#select.selectedOptions[0].disabled;
    this.#choose(isStillOffered ? this.#select.value : options.find((one) => !one.disabled).value);
  }

  async #run() {
    if (this.#isSubmitting) return;
    this.#isSubmitting = true;
    byId("run").ariaBusy = "true";
    const forms = [this.tableStep, this.params, this.options];
    const job = await reporting(byId("method-problem"), () => this.#submit(), ...forms);
    byId("run").ariaBusy = "false";
    this.#isSubmitting = false;
    if (job) this.onJob(job);
  }

  async #submit() {
    const table = await this.tableStep.reference();
    const submission = {
      method: this.#select.value,
      params: await this.params.values(),
      ...(await this.options.values()),
    };
    try {
      return await post({ ...submission, table });
    } catch (error) {
      // A table that a script sent inside its job can't be named by another job, only sent again.
      if (this.tableStep.hasFile || error.errors?.[0]?.pointer !== "/table/id") throw error;
      const whole = await this.tableStep.whole();
      return post({ ...submission, table: { ...whole, variables_in: table.variables_in } });
    }
  }
}

const family = ([name, methods]) =>
  element(
    "optgroup",
    { label: titled(name) },
    methods.map((method) => new Option(titled(method.name), method.name)),
  );

/** The idempotency key makes it safe to repeat the request after an outage. */
const post = (submission) =>
  requestJson("v1/jobs", {
    method: "POST",
    headers: {
      "Content-Type": "application/json",
      "Idempotency-Key": crypto.getRandomValues(new Uint32Array(4)).join("-"),
    },
    body: JSON.stringify(submission),
  });
