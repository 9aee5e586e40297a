// The exports. They are fetched and then saved, since a plain link can't carry the key.

import { reporting, request, withQuery } from "../api.js";
import { button, element, folded, problemBox } from "../dom.js";
import { SchemaForm } from "../forms/form.js";

const SECONDS_TO_SAVE = 60;
const RESULT = {
  name: "result.json",
  summary: "Orders, groups, rankings and details, for programs",
  options: { properties: {} },
};

/** `synoptic` is false if the job has none; its thresholds apply to its exports too. */
export function downloads(job, exports, synoptic) {
  const links = { ...job.links, [RESULT.name]: job.links.result };
  const entries = [...exports, RESULT].map((offer) => {
    const isSynoptic = offer.name.startsWith("synoptic.");
    if (isSynoptic && !synoptic) return null;
    return entry(offer, links[offer.name], `${job.method}-${offer.name}`, isSynoptic && synoptic);
  });
  return element("ul", { class: "downloads" }, entries);
}

function entry({ name, summary, options }, link, fileName, synoptic) {
  const form = new SchemaForm(options, { without: synoptic ? synoptic.optionNames : [] });
  const problem = problemBox();
  const download = async () => {
    const values = { ...(synoptic && (await synoptic.form.values())), ...(await form.values()) };
    save((await request(withQuery(link, values))).content, fileName);
  };
  const start = button(name, async () => {
    if (start.ariaBusy === "true") return;
    start.ariaBusy = "true";
    await reporting(problem, download, form);
    start.ariaBusy = "false";
  });
  start.ariaLabel = `Download ${name}`;
  const fields = form.nodes();
  return element(
    "li",
    {},
    start,
    element("span", {}, summary),
    fields.length > 0 && folded("Options", element("div", { class: "grid" }, fields)),
    problem,
  );
}

function save(content, fileName) {
  // Untyped, so that a browser can only save an exported page, never open it as part of this site.
  const address = URL.createObjectURL(content.slice(0, content.size, "application/octet-stream"));
  element("a", { href: address, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(address), SECONDS_TO_SAVE * 1000);
}
