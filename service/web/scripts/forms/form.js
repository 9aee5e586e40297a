// A set of fields made from a JSON Schema.

import { Problem } from "../api.js";
import { element, hint, newId, prose, reveal } from "../dom.js";
import { titled } from "../words.js";
import { controlFor } from "./controls.js";

export class SchemaForm {
  /**
   * `pointer` is where the fields stand in a request. `without` names those to leave out.
   * `sources` is what method parameters can draw on: see `partitionControl`.
   */
  constructor(schema, { pointer = "", without = [], sources } = {}) {
    this.pointer = pointer;
    this.fields = new Map(
      Object.entries(schema.properties)
        .filter(([name]) => !without.includes(name))
        .map(([name, property]) => [name, field(name, property, sources)]),
    );
  }

  nodes(isWanted = () => true) {
    return [...this.fields].filter(([name]) => isWanted(name)).map(([, { node }]) => node);
  }

  /** Only what differs from the defaults. */
  async values() {
    const values = {};
    for (const [name, { control, standard }] of this.fields) {
      try {
        const value = (await control.read()) ?? standard;
        if (!isSame(value, standard)) values[name] = value;
      } catch (error) {
        const errors = [{ pointer: `${this.pointer}/${name}`, detail: error.message }];
        throw new Problem({ detail: error.message, errors });
      }
    }
    return values;
  }

  /** Fields that `values` lacks return to their defaults. */
  set(values) {
    for (const [name, { control, standard }] of this.fields) {
      control.write(values[name] ?? standard);
    }
  }

  /** Returns whether the problem was about these fields. */
  showProblem({ errors = [] }) {
    const blamed = errors.flatMap(({ pointer, detail }) => {
      if (!pointer.startsWith(`${this.pointer}/`)) return [];
      const found = this.fields.get(pointer.slice(this.pointer.length + 1).split("/")[0]);
      return found ? [{ node: found.node, detail }] : [];
    });
    // In reverse, so that the first keeps the focus.
    for (const { node, detail } of blamed.reverse()) blame(node, detail);
    return blamed.length > 0;
  }

  clearProblem() {
    this.nodes().forEach(absolve);
  }
}

/** Puts a refusal under a field, and the focus in it. */
export function blame(fieldNode, detail) {
  const control = [...fieldNode.querySelectorAll("input, select, textarea")].findLast(
    (candidate, place) => place === 0 || (candidate.type === "textarea" && !candidate.hidden),
  );
  const id = newId();
  fieldNode.append(element("p", { id, class: "problem", role: "alert" }, prose(detail)));
  control.setAttribute("aria-invalid", "true");
  control.setAttribute("aria-errormessage", id);
  reveal(control);
}

export function absolve(fieldNode) {
  for (const message of fieldNode.querySelectorAll(".problem")) message.remove();
  for (const control of fieldNode.querySelectorAll("[aria-invalid]")) {
    control.removeAttribute("aria-invalid");
    control.removeAttribute("aria-errormessage");
  }
}

const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

function field(name, schema, sources) {
  const control = controlFor(name, schema, sources);
  const standard = schema.default ?? null;
  const description = hint(schema.description ?? "");
  Object.assign(control.input, { id: newId(), name });
  control.input.setAttribute("aria-describedby", (description.id = newId()));
  control.write(standard);
  const node = element(
    "div",
    { class: control.extras ? "field" : "field compact" },
    element("label", { for: control.input.id }, titled(name)),
    control.input,
    control.extras,
    description,
  );
  return { node, control, standard };
}
