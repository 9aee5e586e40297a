# A method's parameters, from the objects that R users have to the forms of the API.

method_params <- function(params) {
  require_names(params, "the method's parameters", "groups = 4")
  for (name in names(params)) {
    if (!is.null(params[[name]])) params[[name]] <- param_form(name)(params[[name]], name)
  }
  if (length(params)) params
}

param_form <- function(name) {
  if (endsWith(name, "partition")) return(as_partition)
  switch(name, tree = as_tree, memberships = as_memberships, function(value, name) value)
}

as_partition <- function(value, name) {
  if (inherits(value, c("vegsort", "vegsort_job"))) return(list(job = job_reference(value)$id))
  if (is.data.frame(value) || is.matrix(value)) {
    if (ncol(value) != 1) refuse("`", name, "` must be one column, not ", ncol(value), ".")
    has_labels <- is.matrix(value) || .row_names_info(value) > 0
    value <- stats::setNames(value[, 1, drop = TRUE], if (has_labels) rownames(value))
  }
  if (is.list(value)) return(value)
  if (is.null(names(value))) return(I(value))
  by_label(names(value), json_values(value), name)
}

as_memberships <- function(value, name) {
  if (is.data.frame(value)) value <- as.matrix(value)
  if (!is.matrix(value) || is.null(rownames(value))) return(value)
  by_label(rownames(value), json_rows(json_values(value), nrow(value)), name)
}

by_label <- function(labels, texts, name) {
  if (anyDuplicated(labels)) {
    refuse("`", name, "` has the name ", quoted(labels[anyDuplicated(labels)]), " twice.")
  }
  list(by_label = verbatim(json_object(labels, texts)))
}

as_tree <- function(value, name) {
  if (inherits(value, "phylo")) refuse("Give a phylo tree as Newick text: ape::write.tree(tree).")
  if (inherits(value, c("dendrogram", "twins", "vegsort"))) value <- as.hclust(value)
  if (!inherits(value, "hclust")) return(value)
  unclass(value)[intersect(c("merge", "height", "labels", "indices"), names(value))]
}
