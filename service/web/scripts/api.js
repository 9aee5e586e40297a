// Requests to the service. They ask for a key when one is needed, and wait out an outage.

import { byId, say } from "./dom.js";
import { askForKey, storedKey } from "./key.js";

const OUTAGE_STATUSES = [502, 503, 504];
// A change that is repeated long after the click would come as a surprise; a read would not.
const PATIENCE_SECONDS = { read: 600, change: 60 };
const LONGEST_PAUSE_SECONDS = 5;
const NO_ANSWER = "The service is not answering.";

/** A refusal, by the service or by a form. `errors` point at the fields that caused it. */
export class Problem extends Error {
  constructor({ detail, status = 0, errors = [] }) {
    super(detail);
    Object.assign(this, { status, errors });
  }
}

export const pause = (seconds) => new Promise((resume) => setTimeout(resume, seconds * 1000));

export async function requestJson(url, options) {
  return JSON.parse(await (await request(url, options)).content.text());
}

/** Resolves to the answer's `content`, a Blob, and its `headers`. */
export async function request(url, options = {}) {
  const deadline = Date.now() + 1000 * PATIENCE_SECONDS[options.method ? "change" : "read"];
  let failures = 0;
  try {
    for (;;) {
      const key = storedKey();
      const answer = await attempt(url, options, key);
      if (answer.ok) return answer;
      const problem = await problemIn(answer);
      if (answer.status === 401) {
        await askForKey(key);
      } else if (OUTAGE_STATUSES.includes(answer.status) && Date.now() < deadline) {
        say(byId("outage"), `${problem.message} This page keeps trying.`);
        await pause(Math.min(0.25 * 2 ** failures++, LONGEST_PAUSE_SECONDS));
      } else {
        throw problem;
      }
    }
  } finally {
    if (failures) say(byId("outage"), null);
  }
}

async function attempt(url, options, key) {
  const headers = { ...options.headers, ...(key && { Authorization: `Bearer ${key}` }) };
  try {
    const response = await fetch(url, { ...options, headers });
    const { ok, status } = response;
    return { ok, status, headers: response.headers, content: await response.blob() };
  } catch {
    options.signal?.throwIfAborted();
    return { ok: false, status: 503, content: new Blob() };
  }
}

async function problemIn({ status, content }) {
  if (content.type.startsWith("application/problem+json")) {
    return new Problem(JSON.parse(await content.text()));
  }
  const detail = OUTAGE_STATUSES.includes(status) ? NO_ANSWER : `The server answered ${status}.`;
  return new Problem({ status, detail });
}

/** Form and query fields hold text as it is, and anything else as JSON. */
export const asTextFields = (values) =>
  Object.entries(values).map(([name, value]) => [
    name,
    typeof value === "string" ? value : JSON.stringify(value),
  ]);

export const withQuery = (url, values) => `${url}?${new URLSearchParams(asTextFields(values))}`;

/** Runs an action, and shows its refusal in a box, or beside the field of a form that it names. */
export async function reporting(box, action, ...forms) {
  say(box, null);
  for (const form of forms) form.clearProblem();
  try {
    return await action();
  } catch (error) {
    if (error.name === "AbortError") return;
    if (!(error instanceof Problem)) reportError(error);
    if (!forms.some((form) => form.showProblem(error))) say(box, error.message);
  }
}
