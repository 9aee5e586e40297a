// Where rows, columns, groups and blocks lie. An index is an item's number in the input, and a
// place its number as shown.

const MOST_OUTLINED_PIECES = 20_000;

class Side {
  /** `arranged` is a side of a result; without it, the input order is kept. */
  constructor(count, labels, arranged) {
    this.count = count;
    this.labels = labels;
    this.groups = arranged?.groups;
    this.groupNames = arranged?.group_names;
    this.indices = new Uint32Array(count).map((_, at) => (arranged ? arranged.order[at] - 1 : at));
    this.places = new Uint32Array(count);
    this.indices.forEach((index, place) => (this.places[index] = place));
    this.runs = this.groups ? this.#groupRuns() : [];
  }

  label(index) {
    return this.labels?.[index] ?? String(index + 1);
  }

  /** Null for an item in no group. */
  groupName(index) {
    const group = this.groups?.[index];
    return group ? (this.groupNames?.[group - 1] ?? String(group)) : null;
  }

  /** The stretches of neighbouring places that these indices, from 1, take. */
  spans(indices) {
    const spans = [];
    for (const place of Uint32Array.from(indices, (index) => this.places[index - 1]).sort()) {
      if (spans.at(-1)?.end === place) spans.at(-1).end++;
      else spans.push({ start: place, end: place + 1 });
    }
    return spans;
  }

  #groupRuns() {
    const runs = [];
    this.indices.forEach((index, place) => {
      const group = this.groups[index];
      if (runs.at(-1)?.group === group) runs.at(-1).end++;
      else runs.push({ group, name: this.groupName(index), start: place, end: place + 1 });
    });
    return runs;
  }
}

/** As sent, if there is no `result`. `outlines` are pairs of a span of rows and one of columns. */
export function arrangement(table, result) {
  const rows = new Side(table.shape[0], table.row_labels, result?.rows);
  const columns = new Side(table.shape[1], table.column_labels, result?.columns);
  const outlines = [];
  for (const [down, across] of blockSpans(result, rows, columns)) {
    if (outlines.length + down.length * across.length > MOST_OUTLINED_PIECES) continue;
    for (const span of down) for (const other of across) outlines.push([span, other]);
  }
  return { rows, columns, outlines };
}

/** Free-standing blocks, or those of a diagonal. The lines between groups show any others. */
function blockSpans(result, rows, columns) {
  const blocks = result?.blocks ?? [];
  if (blocks[0]?.rows) {
    return blocks.map((block) => [rows.spans(block.rows), columns.spans(block.columns)]);
  }
  const paired = blocks.filter((block) => block.row_group === block.column_group);
  if (blocks.length < 2 || (paired.length < blocks.length && result.kind === "data")) return [];
  const [down, across] = [rows, columns].map(({ runs }) => Map.groupBy(runs, (run) => run.group));
  return paired.map(({ row_group: group }) => [down.get(group) ?? [], across.get(group) ?? []]);
}
