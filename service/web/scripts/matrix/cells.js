// A table's cells that are not zero, row by row. Indices start at 0 from here on.

export class Cells {
  constructor(table) {
    const [rowCount] = table.shape;
    this.starts = new Uint32Array(rowCount + 1);
    eachCell(table, (row) => this.starts[row + 1]++);
    for (let row = 0; row < rowCount; row++) this.starts[row + 1] += this.starts[row];
    this.columns = new Uint32Array(this.starts[rowCount]);
    this.values = new Float64Array(this.starts[rowCount]);
    const next = this.starts.slice();
    eachCell(table, (row, column, value) => {
      this.columns[next[row]] = column;
      this.values[next[row]++] = value;
    });
  }

  at(row, column) {
    const start = this.starts[row];
    const place = this.columns.subarray(start, this.starts[row + 1]).indexOf(column);
    return place < 0 ? 0 : this.values[start + place];
  }
}

function eachCell({ values, cells }, visit) {
  if (cells) {
    cells.values.forEach((value, entry) => {
      visit(cells.rows[entry] - 1, cells.columns[entry] - 1, value);
    });
  } else {
    values.forEach((line, row) =>
      line.forEach((value, column) => value && visit(row, column, value)),
    );
  }
}
