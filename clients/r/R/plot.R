# The rearranged table as a shaded matrix, and rankings as bars.

# A larger table is shown by the strongest cell of each tile.
MOST_TILES <- 500
# More would hide the table.
MOST_OUTLINES <- 500
SMALLEST_LABEL_CEX <- 0.4
NEGATIVE_SHADES <- c("#DBC8E4", "#421054")
LINE_COLOUR <- "#B2182B"

plot.vegsort <- function(x, what = "table", side = NULL, n = 30, col = c("#CFE6BF", "#063C36"),
                         main = x$method, ...) {
  switch(one_of(what, c("table", "ranking", "tree"), "what"),
    table = plot_table(x, col, main, ...),
    ranking = plot_ranking(vegsort_ranking(x, side), n, col, main, ...),
    tree = plot(vegsort_tree(x, side %||% "plots"), main = main, sub = "", xlab = "", ...)
  )
  invisible(x)
}

plot_table <- function(result, col, main, ...) {
  cells <- shown_cells(result)
  shape <- cells$shape
  labels <- lapply(result[SIDES], function(side) names_of(side)[side$order])
  room <- graphics::par("fin")[2:1]
  line <- graphics::par("csi")
  cex <- pmin(0.8, 0.7 * room / shape / line)
  is_labelled <- cex >= SMALLEST_LABEL_CEX
  margins <- vapply(1:2, function(axis) {
    widest <- if (is_labelled[axis]) max(graphics::strwidth(labels[[axis]], "inches", cex[axis]))
    min(widest %||% line, room[3 - axis] / 4) + line
  }, 0)
  before <- graphics::par(mai = c(margins[2], margins[1], 2.5 * line, 4.5 * line))
  on.exit(graphics::par(before))
  graphics::plot.new()
  graphics::plot.window(c(0, shape[2]), c(shape[1], 0), xaxs = "i", yaxs = "i")
  draw_cells(cells, col)
  draw_groups(result)
  graphics::box(col = "grey50")
  for (axis in 1:2) {
    if (is_labelled[axis]) {
      graphics::mtext(
        labels[[axis]], 3 - axis, 0.3,
        at = seq_len(shape[axis]) - 0.5, las = 2, cex = cex[axis] * graphics::par("cex")
      )
    } else {
      graphics::mtext(paste(shape[axis], noun_of(result, SIDES[axis])), 3 - axis, 0.5, cex = 0.8)
    }
  }
  draw_key(cells$values, col)
  graphics::title(main, ...)
}

# The cells at their places in the result. Codes and gaps are only numbers on the service.
shown_cells <- function(result) {
  table <- attr(result, "table")
  cells <- if (!is.null(table)) cells_of(table, as_codes = TRUE)
  if (!is.numeric(cells$values) || anyNA(cells$values)) cells <- cells_of(table_on_service(result))
  cells$rows <- order(result$rows$order)[cells$rows]
  cells$columns <- order(result$columns$order)[cells$columns]
  cells
}

# Where most values are small, as covers are, their square roots show more.
shades <- function(values, all_values, col) {
  top <- max(abs(all_values))
  shares <- abs(values) / top
  if (stats::median(abs(all_values)) < top / 5) shares <- sqrt(shares)
  steps <- pmax(1, ceiling(100 * shares))
  ramp <- function(colours) grDevices::colorRampPalette(colours)(100)[steps]
  ifelse(values < 0, ramp(NEGATIVE_SHADES), ramp(col))
}

draw_cells <- function(cells, col) {
  if (!length(cells$values)) return()
  size <- ceiling(cells$shape / MOST_TILES)
  top <- (cells$rows - 1) %/% size[1] * size[1]
  left <- (cells$columns - 1) %/% size[2] * size[2]
  strongest <- order(abs(cells$values), decreasing = TRUE)
  drawn <- strongest[!duplicated((top * cells$shape[2] + left)[strongest])]
  graphics::rect(
    left[drawn], top[drawn] + size[1], left[drawn] + size[2], top[drawn],
    col = shades(cells$values[drawn], cells$values, col), border = NA
  )
}

draw_groups <- function(result) {
  borders <- lapply(result[SIDES], function(side) {
    groups <- side$groups[side$order]
    groups[is.na(groups)] <- 0
    changes <- which(diff(groups) != 0)
    # Groups that a given order scatters have no borders to draw.
    if (length(changes) < length(unique(groups))) changes
  })
  width <- if (max(lengths(borders)) > 20) 0.4 else 1
  graphics::abline(h = borders$rows, v = borders$columns, col = LINE_COLOUR, lwd = width)
  blocks <- free_blocks(result)
  if (NROW(blocks) > MOST_OUTLINES) return()
  places <- lapply(result[SIDES], function(side) order(side$order))
  for (block in seq_len(NROW(blocks))) {
    rows <- runs(places$rows[blocks$rows[[block]]])
    columns <- runs(places$columns[blocks$columns[[block]]])
    pieces <- expand.grid(row = seq_along(rows$from), column = seq_along(columns$from))
    graphics::rect(
      columns$from[pieces$column], rows$to[pieces$row], columns$to[pieces$column],
      rows$from[pieces$row],
      border = LINE_COLOUR
    )
  }
}

# The stretches that these places cover, from edge to edge.
runs <- function(places) {
  places <- sort(places)
  list(from = places[!(places - 1) %in% places] - 1, to = places[!(places + 1) %in% places])
}

draw_key <- function(values, col) {
  if (!length(values)) return()
  marks <- sort(unique(values))
  if (length(marks) > 9) marks <- setdiff(pretty(marks), 0)
  marks <- rev(marks[abs(marks) <= max(abs(values))])
  corner <- graphics::par("usr")[c(2, 4)]
  graphics::legend(
    corner[1], corner[2], format(marks, digits = 3, trim = TRUE),
    fill = shades(marks, values, col), border = NA, bty = "n", cex = 0.8, xpd = NA
  )
}

plot_ranking <- function(ranking, n, col, main, xlab = "Score", ...) {
  ranking <- utils::head(ranking[!is.na(ranking$score), ], n)
  if (!nrow(ranking)) refuse("This ranking has no scores to plot.")
  labels <- ifelse(is.na(ranking$label), ranking$index, ranking$label)
  line <- graphics::par("csi")
  cex <- min(0.8, 0.7 * graphics::par("fin")[2] / length(labels) / line)
  margin <- min(max(graphics::strwidth(labels, "inches", cex)), graphics::par("fin")[1] / 3)
  before <- graphics::par(mai = c(4.5 * line, margin + 1.5 * line, 2.5 * line, 1.5 * line))
  on.exit(graphics::par(before))
  graphics::barplot(
    rev(ranking$score),
    names.arg = rev(labels), horiz = TRUE, las = 1, cex.names = cex, col = col[length(col)],
    border = NA, main = main, xlab = xlab, ...
  )
}
