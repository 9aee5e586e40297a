# A result: the API's list, with the job that made it and the table, if R has that, as attributes.

SIDES <- c("rows", "columns")

new_result <- function(job, url, table = NULL) {
  result <- job$result
  result$warnings <- as.character(result$warnings)
  own_labels <- labels_of(table)
  for (axis in 1:2) {
    side <- SIDES[axis]
    # R's own strings match the table's dimnames in any locale; the service's copies may not.
    if (!is.null(own_labels[[axis]])) result[[side]]$labels <- as.character(own_labels[[axis]])
    if (is.data.frame(result$rankings[[side]])) {
      result$rankings[[side]] <- typed_ranking(result$rankings[[side]], result[[side]]$labels)
    }
  }
  relay_warnings(result$warnings)
  structure(
    result,
    class = "vegsort", job = job$id, url = url, input = basename(job$links$input), table = table
  )
}

# A column of nulls has no type in JSON.
typed_ranking <- function(ranking, labels) {
  ranking$label <- labels[ranking$index] %||% NA_character_
  ranking$rank <- as.integer(ranking$rank)
  ranking[c("score", "percent")] <- lapply(ranking[c("score", "percent")], as.double)
  ranking
}

require_result <- function(result) {
  if (!inherits(result, "vegsort")) {
    advice <- if (inherits(result, "vegsort_job")) " vegsort_collect() gives a job's result."
    refuse("Expected a vegsort result, not ", shown(result), ".", advice)
  }
}

# "rows" or "columns", for any of a side's names.
side_in <- function(result, side) {
  require_result(result)
  one_of(side, c("plots", "species", "objects", "variables", SIDES), "side")
  if (side %in% SIDES) return(side)
  is_plots <- side %in% c("plots", "objects")
  if (result$kind != "data") {
    if (!is_plots) refuse("A table of ", result$kind, " has no ", side, ".")
    return("rows")
  }
  if (is_plots == identical(result$variables_in, "rows")) "columns" else "rows"
}

noun_of <- function(result, side) {
  if (result$kind != "data") return("objects")
  if (side == side_in(result, "plots")) "plots" else "species"
}

# Labels in input order; a table without any has its indices.
names_of <- function(side) side$labels %||% as.character(seq_along(side$order))

vegsort_order <- function(result, side = "plots") {
  side <- result[[side_in(result, side)]]
  stats::setNames(side$order, side$labels[side$order])
}

vegsort_permutation <- function(result) {
  require_result(result)
  require_package("seriation", "vegsort_permutation()")
  sides <- if (result$kind == "data" || is.matrix(attr(result, "table"))) SIDES else "rows"
  do.call(seriation::ser_permutation, lapply(sides, vegsort_order, result = result))
}

vegsort_groups <- function(result, side = "plots") {
  arranged <- result[[side_in(result, side)]]
  if (is.null(arranged$groups)) {
    refuse(
      "This ", result$method, " result has no groups of ", side, ".",
      if (!is.null(free_blocks(result))) " Its blocks stand free: see result$blocks."
    )
  }
  numbers <- seq_len(max(0, arranged$groups, na.rm = TRUE))
  groups <- factor(arranged$groups, numbers, arranged$group_names %||% numbers)
  stats::setNames(groups, arranged$labels)
}

free_blocks <- function(result) if ("rows" %in% names(result$blocks)) result$blocks

ranked_sides <- function(result) {
  sides <- if (result$kind == "data") c("species", "plots") else "objects"
  Filter(function(side) is.data.frame(result$rankings[[side_in(result, side)]]), sides)
}

vegsort_ranking <- function(result, side = NULL) {
  require_result(result)
  side <- side %||% c(ranked_sides(result), "plots")[1]
  ranking <- result$rankings[[side_in(result, side)]]
  if (!is.data.frame(ranking)) {
    refuse("This ", result$method, " result has no ranking", if (length(ranked_sides(result))) {
      paste(" of", side)
    }, ".")
  }
  ranking
}

vegsort_table <- function(result) {
  require_result(result)
  table <- attr(result, "table") %||% table_on_service(result)
  if (inherits(table, "dist")) {
    order <- result$rows$order
    rearranged <- stats::as.dist(as.matrix(table)[order, order])
    return(structure(rearranged, method = attr(table, "method"), call = NULL))
  }
  if (isS4(table)) require_package("Matrix", "A sparse table")
  table[result$rows$order, result$columns$order, drop = FALSE]
}

# The numbers as the service read them. It sends a table of over a million cells sparse.
table_on_service <- function(result) {
  path <- paste0("/v1/tables/", attr(result, "input"))
  table <- fetch_json(new_request(attr(result, "url"), path), identity)
  shape <- unlist(table$shape)
  labels <- list(unlist(table$row_labels), unlist(table$column_labels))
  if (is.null(table[["cells"]])) {
    return(matrix(as.double(unlist(table$values)), shape[1], byrow = TRUE, dimnames = labels))
  }
  require_package("Matrix", "A table of this size")
  cells <- lapply(table$cells, function(entries) as.double(unlist(entries)))
  Matrix::sparseMatrix(cells$rows, cells$columns, x = cells$values, dims = shape, dimnames = labels)
}
