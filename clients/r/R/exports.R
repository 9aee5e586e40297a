# What the service makes of a finished job: files, and the synoptic table.

export_request <- function(result, name, options, url) {
  require_names(options, "the export's options", "min_phi = 0.4")
  job_request(job_reference(result, url), paste0("/", name), query = Filter(length, options))
}

vegsort_export <- function(result, file, ..., what = "table", url = NULL) {
  one_of(what, c("table", "synoptic"), "what")
  if (!is_text(file) || !nzchar(tools::file_ext(file))) {
    refuse("`file` must end in its format, as \"table.xlsx\" does, but it is ", shown(file), ".")
  }
  if (!dir.exists(dirname(file))) refuse("There is no folder ", quoted(dirname(file)), ".")
  name <- paste0(what, ".", tolower(tools::file_ext(file)))
  response <- perform(export_request(result, name, list(...), url))
  writeBin(httr2::resp_body_raw(response), file)
  invisible(file)
}

vegsort_synoptic <- function(result, measure = NULL, ..., url = NULL) {
  synopsis <- fetch_json(export_request(result, "synoptic.json", list(...), url))
  species <- synopsis$species
  groups <- synopsis$groups$name
  if (inherits(result, "vegsort")) {
    species$label <- names_of(result[[side_in(result, "species")]])[species$index]
  }
  by_group <- vapply(species, is.list, NA)
  measures <- lapply(species[by_group], unlist)
  table <- if (is.null(measure)) {
    each_group <- function(values) rep(values, each = length(groups))
    list2DF(c(
      list(species = each_group(species$label), group = rep(factor(groups, groups), nrow(species))),
      measures,
      lapply(species[!by_group & names(species) != "label"], each_group)
    ))
  } else {
    values <- measures[[one_of(measure, names(measures), "measure")]]
    as.data.frame(t(matrix(values, length(groups), dimnames = list(groups, species$label))))
  }
  structure(table, plots = stats::setNames(synopsis$groups$plots, groups))
}
