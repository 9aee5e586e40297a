// The control for each kind of value.
//
// A control is { input, extras, read, write }. `read` gives null for no value and throws for a
// wrong one; `extras` is what follows the input, in a field that takes the full width.

import { button, element } from "../dom.js";
import { spaced, titled } from "../words.js";
import { itemsControl, linesIn, listArea, partitionControl } from "./lists.js";

const NUMERIC = ["integer", "number"];

export function controlFor(name, schema, sources) {
  const forms = schema.anyOf ?? [schema];
  const takes = (...types) => forms.some((form) => hasType(form, ...types));
  const items = forms.find((form) => form.items)?.items;
  if (schema.enum) return choice(schema.enum.map((value) => [value, value && spaced(value)]));
  if (takes("boolean")) return schema.default == null ? undecidedFlag() : flag();
  if (forms.some((form) => form.properties?.job)) return partitionControl(name, sources);
  if (forms.some((form) => form.properties?.merge)) return tree();
  if (items && hasType(items, "string")) return sources ? itemsControl(name) : names();
  if (items && hasType(items, ...NUMERIC)) return numbers(takes(...NUMERIC));
  if (takes("array", "object")) return json();
  return takes(...NUMERIC) ? oneNumber(schema) : text();
}

const hasType = (schema, ...types) => [schema.type].flat().some((type) => types.includes(type));

/** From pairs of a value and its text; null, if it is among them, comes first. */
function choice(pairs) {
  const sorted = pairs.toSorted(([one], [other]) => (other === null) - (one === null));
  const options = sorted.map(([value, shown]) => new Option(shown ?? "not set", value ?? ""));
  const input = element("select", {}, options);
  return {
    input,
    read: () => sorted[input.selectedIndex]?.[0] ?? null,
    write: (value) => (input.value = value ?? ""),
  };
}

const undecidedFlag = () =>
  choice([
    [null, null],
    [true, "yes"],
    [false, "no"],
  ]);

function flag() {
  const input = element("input", { type: "checkbox" });
  return { input, read: () => input.checked, write: (value) => (input.checked = value) };
}

function typed(input, parse, show = String) {
  return {
    input,
    read: () => (input.value.trim() ? parse(input.value.trim()) : null),
    write: (value) => (input.value = value == null ? "" : show(value)),
  };
}

const textInput = () => element("input", { type: "text", spellcheck: "false" });

const text = () => typed(textInput(), String);

function oneNumber(schema) {
  const step = hasType(schema, "integer") ? 1 : "any";
  const input = element("input", {
    type: "number",
    step,
    min: schema.minimum,
    max: schema.maximum,
  });
  const control = typed(input, Number);
  const read = () => {
    if (input.validity.badInput) throw new Error("This must be a number.");
    return control.read();
  };
  return { ...control, read };
}

function numbers(mayBeSingle) {
  const parse = (written) => {
    const entries = written.split(/[\s,;]+/).filter(Boolean);
    const wrong = entries.find((entry) => !Number.isFinite(Number(entry)));
    if (wrong) throw new Error(`“${wrong}” is not a number. Write a list like 2, 5, 10.`);
    return mayBeSingle && entries.length === 1 ? Number(entries[0]) : entries.map(Number);
  };
  return typed(textInput(), parse, (value) => [value].flat().join(", "));
}

function names() {
  const control = typed(listArea("One on each line"), linesIn, (value) => value.join("\n"));
  return { ...control, extras: [] };
}

function json() {
  const parse = (written) => {
    try {
      return JSON.parse(written);
    } catch (error) {
      throw new Error(`This must be JSON. ${titled(error.message)}.`);
    }
  };
  return { ...typed(listArea("As JSON"), parse, JSON.stringify), extras: [] };
}

function tree() {
  const input = listArea("((a,b),(c,d));");
  const load = async () => {
    if (file.files.length) input.value = await file.files[0].text();
    file.value = "";
  };
  const file = element("input", { type: "file", hidden: true, onchange: load });
  const control = typed(
    input,
    (written) => (written.startsWith("{") ? JSON.parse(written) : written),
    (value) => (typeof value === "string" ? value : JSON.stringify(value)),
  );
  const chooser = button("Load a Newick file", () => file.click(), { class: "link" });
  return { ...control, extras: [file, chooser] };
}
