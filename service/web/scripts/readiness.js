// Says what the service is waiting for, as long as it can't run jobs.

import { pause } from "./api.js";
import { byId, say } from "./dom.js";

const POLL_SECONDS = 1;

let isWatching = false;

export async function watchReadiness() {
  if (isWatching) return;
  isWatching = true;
  const box = byId("not-ready");
  for (let reason; (reason = await reasonToWait()); await pause(POLL_SECONDS)) {
    if (box.textContent !== reason) say(box, reason);
  }
  say(box, null);
  isWatching = false;
}

async function reasonToWait() {
  try {
    const response = await fetch("readyz");
    return response.status === 503 ? (await response.json()).detail : null;
  } catch {
    // No answer at all is an outage, which the next request reports.
    return null;
  }
}
