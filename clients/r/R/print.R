# Results, jobs and stored tables as text.

print.vegsort <- function(x, ...) {
  say(heading_of(x))
  for (side in sides_shown(x)) {
    say(side_heading(x, side), ": ", listing(names_of(x[[side]])[x[[side]]$order], 6))
  }
  if (!is.null(free_blocks(x))) say("Blocks: ", nrow(x$blocks))
  say(paste("Warning:", x$warnings, recycle0 = TRUE))
  invisible(x)
}

summary.vegsort <- function(object, n = 5, ...) {
  sides <- sides_shown(object)
  grouped <- Filter(function(side) !is.null(object[[side]]$groups), sides)
  names(grouped) <- vapply(grouped, noun_of, "", result = object)
  ranked <- stats::setNames(nm = ranked_sides(object))
  parts <- list(
    heading = heading_of(object),
    sides = vapply(sides, side_heading, "", result = object),
    settings = Filter(length, c(
      object$params, object[c("transform", "min_frequency", "effort", "seed", "time_limit")]
    )),
    group_sizes = lapply(grouped, function(side) c(table(vegsort_groups(object, side)))),
    rankings = lapply(ranked, function(side) utils::head(vegsort_ranking(object, side), n)),
    warnings = object$warnings,
    job = c(object[c("stopped", "seconds", "version")], id = attr(object, "job"))
  )
  structure(parts, class = "summary.vegsort")
}

print.summary.vegsort <- function(x, ...) {
  say(c(x$heading, x$sides))
  settings <- vapply(x$settings, function(value) {
    if (is.list(value) || length(value) > 9) "given" else paste(value, collapse = " ")
  }, "")
  say("Settings: ", paste0(names(settings), "=", settings, collapse = ", "))
  for (noun in names(x$group_sizes)) {
    cat("\nSizes of the groups of ", noun, ":\n", sep = "")
    print(x$group_sizes[[noun]])
  }
  for (noun in names(x$rankings)) {
    cat("\nTop of the ranking of ", noun, ":\n", sep = "")
    print(Filter(function(column) !all(is.na(column)), x$rankings[[noun]]), row.names = FALSE)
  }
  cat("\n")
  say(paste("Warning:", x$warnings, recycle0 = TRUE))
  say(with(x$job, sprintf("Job %s: %g s, stopped: %s, vegsort %s", id, seconds, stopped, version)))
  invisible(x)
}

print.vegsort_job <- function(x, ...) {
  say("vegsort job ", x$id, " at ", attr(x, "url"))
  say(x$method, ": ", state_of(x), if (!is.null(x$error)) paste0(". ", x$error$detail))
  invisible(x)
}

print.vegsort_stored <- function(x, ...) {
  say("vegsort table ", x$id, " at ", attr(x, "url"))
  say(
    x$shape[1], " rows and ", x$shape[2], " columns of ", x$kind,
    if (!is.null(x$variables_in)) paste(", species in", x$variables_in), ", total ", format(x$total)
  )
  print(structure(x$preview$values, dimnames = unname(x$preview[c("row_labels", "column_labels")])))
  say(paste("Warning:", x$warnings, recycle0 = TRUE))
  invisible(x)
}

say <- function(...) writeLines(strwrap(paste0(...), getOption("width"), exdent = 2))

sides_shown <- function(result) if (result$kind == "data") SIDES else "rows"

heading_of <- function(result) {
  criterion <- result$criterion
  c(
    paste("vegsort result of", result$method),
    if (!is.null(criterion)) {
      paste0(
        "Criterion: ", criterion$name, " = ", format(criterion$value, digits = 7), " (",
        if (criterion$sense == "max") "higher" else "lower", " is better",
        if (criterion$proven_optimal) "; proven optimal", ")"
      )
    },
    if (result$stopped == "time_limit") "Stopped by the time limit, so it may not repeat."
  )
}

side_heading <- function(result, side) {
  arranged <- result[[side]]
  groups <- max(0, arranged$groups, na.rm = TRUE)
  paste0(
    length(arranged$order), " ", noun_of(result, side),
    if (result$kind == "data") paste0(" (", side, ")"),
    if (groups) paste(" in", groups, if (groups == 1) "group" else "groups"),
    if (length(arranged$excluded)) paste0(", ", length(arranged$excluded), " set aside")
  )
}
