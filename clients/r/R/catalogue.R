# What the service offers.

catalogue <- function(url) fetch_json(new_request(service_url(url), "/v1/methods"))$methods

vegsort_methods <- function(url = NULL) catalogue(url)[c("name", "family", "summary")]

vegsort_parameters <- function(method, url = NULL) {
  methods <- catalogue(url)
  if (!is_text(method) || !method %in% methods$name) {
    refuse("`method` must be one of ", listing(methods$name, Inf), ", not ", shown(method), ".")
  }
  fields <- methods$params[[match(method, methods$name)]]$properties
  joined <- function(key) {
    values <- lapply(fields, function(field) unlist(field[[key]]))
    vapply(values, function(x) paste(x[!is.na(x)], collapse = ", "), "", USE.NAMES = FALSE)
  }
  data.frame(
    name = as.character(names(fields)), default = joined("default"), choices = joined("enum"),
    description = joined("description")
  )
}
