// Connects the parts of the page. The address holds the job that is shown.

import { reporting, requestJson } from "./api.js";
import { byId } from "./dom.js";
import { jobLink, linkedJob, showHistory } from "./history.js";
import { JobView } from "./job-view.js";
import { MethodStep } from "./method-step.js";
import { watchReadiness } from "./readiness.js";
import { showReading } from "./reading-view.js";
import { TableStep } from "./table-step.js";

function start(catalogue) {
  let recentJobs = [];
  const tableStep = new TableStep(catalogue.file_options);
  const sources = Object.assign(new EventTarget(), {
    table: () => tableStep.table,
    headerData: async () => (await tableStep.whole()).header_data,
    earlierJobs: () => recentJobs.filter(({ status }) => status === "successful"),
  });
  const methodStep = new MethodStep(catalogue, tableStep, sources, showSubmittedJob);
  const jobView = new JobView(catalogue.exports, (link) => tableStep.whole(link));

  function showSubmittedJob(job) {
    tableStep.markUsed(job.links.input, true);
    history.pushState(null, "", jobLink(job.id));
    openJob(job.id);
  }

  function showLinkedJob() {
    if (!linkedJob()) return closeJob();
    openJob(linkedJob(), (job, table) => {
      tableStep.adopt(table);
      if (job.result) methodStep.restore(job.result);
    });
  }

  function openJob(id, onLoad) {
    byId("reading").open = false;
    byId("welcome").hidden = true;
    jobView.open(id, onLoad);
    refreshHistory();
  }

  function closeJob() {
    if (linkedJob()) history.pushState(null, "", location.pathname);
    jobView.close();
    byId("reading").open = true;
    showTable();
    refreshHistory();
  }

  function showTable() {
    showReading(tableStep.table);
    byId("welcome").hidden = Boolean(tableStep.table) || jobView.isOpen;
    sources.dispatchEvent(new Event("change"));
  }

  function refreshHistory() {
    reporting(byId("page-problem"), async () => {
      recentJobs = await showHistory();
      sources.dispatchEvent(new Event("change"));
    });
  }

  tableStep.addEventListener("newfile", closeJob);
  tableStep.addEventListener("change", () => {
    if (tableStep.isUnused) byId("reading").open = true;
    showTable();
  });
  jobView.addEventListener("ended", refreshHistory);
  jobView.addEventListener("deleted", ({ detail }) => {
    tableStep.markUsed(detail.tableLink, false);
    closeJob();
  });
  addEventListener("hashchange", showLinkedJob);
  byId("workspace").inert = false;
  showLinkedJob();
}

watchReadiness();
reporting(byId("page-problem"), async () => start(await requestJson("v1/methods")));
