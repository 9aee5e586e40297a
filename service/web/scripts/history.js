// The caller's latest jobs, as links.

import { requestJson } from "./api.js";
import { byId, element, fill } from "./dom.js";
import { moment, STATUS_WORDS, titled } from "./words.js";

const FETCHED = 30;
const LISTED = 6;

export const jobLink = (id) => `#job=${id}`;

export const linkedJob = () => new URLSearchParams(location.hash.slice(1)).get("job");

let loading = new AbortController();

/** Resolves to the jobs, which are more than it lists. */
export async function showHistory() {
  loading.abort();
  const { signal } = (loading = new AbortController());
  const { jobs } = await requestJson(`v1/jobs?limit=${FETCHED}`, { signal });
  byId("history").hidden = jobs.length === 0;
  fill(byId("history-list"), jobs.slice(0, LISTED).map(entry));
  return jobs;
}

const entry = ({ id, method, status, created }) =>
  element(
    "li",
    {},
    element(
      "a",
      { href: jobLink(id), "aria-current": id === linkedJob() && "page" },
      titled(method),
    ),
    element("span", {}, STATUS_WORDS[status]),
    element("time", { datetime: created }, moment(created)),
  );
