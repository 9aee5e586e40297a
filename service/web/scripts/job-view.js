// One job: its progress, and then its result or the cause of its failure.

import { reporting, request, requestJson } from "./api.js";
import { byId, fill, say } from "./dom.js";
import { watchReadiness } from "./readiness.js";
import { resultView } from "./result/result.js";
import { day, number, STATUS_WORDS, titled } from "./words.js";

const PAGE_TITLE = document.title;

/** Fires `ended` when the job it shows has, and `deleted` when the user has deleted it. */
export class JobView extends EventTarget {
  #job = null;
  #watch = new AbortController();

  /** `loadTable` takes a link, and resolves to the table with its cells. */
  constructor(exports, loadTable) {
    super();
    Object.assign(this, { exports, loadTable });
    const onClick = (id, action) =>
      byId(id).addEventListener("click", () => reporting(byId("job-problem"), action));
    onClick("cancel", () => request(this.#job.links.cancel, { method: "POST" }));
    onClick("delete-job", () => this.#delete());
  }

  get isOpen() {
    return !byId("job").hidden;
  }

  close() {
    this.#watch.abort();
    byId("job").hidden = true;
    fill(byId("result"));
    document.title = PAGE_TITLE;
  }

  /** Follows a job to its end. `onLoad` is then given the job and its table. */
  open(id, onLoad) {
    this.close();
    this.#watch = new AbortController();
    this.#show(null);
    byId("job").hidden = false;
    byId("job-heading").focus({ preventScroll: true });
    const { top } = byId("job").getBoundingClientRect();
    if (top < 0 || top > innerHeight / 2) byId("job").scrollIntoView();
    reporting(byId("job-problem"), () => this.#follow(id, this.#watch.signal, onLoad));
  }

  async #follow(id, signal, onLoad) {
    const address = `v1/jobs/${encodeURIComponent(id)}`;
    let job;
    for (let wait = 0; !job?.finished; wait = 1) {
      job = await requestJson(address, { headers: { Prefer: `wait=${wait}` }, signal });
      signal.throwIfAborted();
      this.#show(job);
      if (wait && job.status === "accepted") watchReadiness();
    }
    this.dispatchEvent(new Event("ended"));
    say(byId("job-problem"), job.error?.detail);
    const table = this.loadTable(job.links.input);
    if (job.result) fill(byId("result"), resultView(job, table, this.exports));
    const loaded = await table;
    signal.throwIfAborted();
    onLoad?.(job, loaded);
  }

  #show(job) {
    this.#job = job;
    const status = byId("job-status");
    const isPending = Boolean(job) && !job.finished;
    if (!isPending && document.activeElement === byId("cancel")) byId("job-heading").focus();
    byId("job-heading").textContent = job ? titled(job.method) : "Job";
    if (status.dataset.status !== job?.status) say(status, STATUS_WORDS[job?.status]);
    status.dataset.status = job?.status ?? "";
    byId("cancel").hidden = byId("job-progress").hidden = !isPending;
    byId("delete-job").hidden = !job?.finished;
    const keeping = job && `This page's address leads to the job until ${day(job.expires)}.`;
    say(byId("job-keeping"), keeping);
    if (isPending) showProgress(job);
    if (job) document.title = `${status.textContent}: ${titled(job.method)} · ${PAGE_TITLE}`;
  }

  async #delete() {
    if (!confirm("Delete this job and its result from the service?")) return;
    const { self, input } = this.#job.links;
    await request(self, { method: "DELETE" });
    this.dispatchEvent(new CustomEvent("deleted", { detail: { tableLink: input } }));
  }
}

function showProgress({ status, progress: { fraction, best } }) {
  if (status === "running") byId("progress").value = fraction;
  else byId("progress").removeAttribute("value");
  const bestSoFar = best === null ? "" : ` · best so far ${number(best, 6)}`;
  byId("progress-text").textContent =
    status === "running" ? `${Math.floor(100 * fraction)} %${bestSoFar}` : "Waiting for a worker";
}
