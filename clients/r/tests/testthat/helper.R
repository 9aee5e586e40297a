# The tests run against the service at VEGSORT_URL, with the key in VEGSORT_API_KEY.

skip_without_service <- function() {
  skip_if_not(nzchar(Sys.getenv("VEGSORT_URL")), "VEGSORT_URL is not set")
  skip_if_not_installed("vegan")
}

if (requireNamespace("vegan", quietly = TRUE)) {
  utils::data("dune", "dune.env", package = "vegan", envir = environment())
}

# What the service holds after reading `x`, in input order.
as_received <- function(x, ...) {
  stored <- vegsort_store(x, ...)
  on.exit(vegsort_delete(stored))
  table_on_service(structure(list(), url = attr(stored, "url"), input = stored$id))
}

expect_refusal <- function(code, text) {
  error <- expect_error(code, class = "vegsort_invalid")
  expect_match(conditionMessage(error), text, fixed = TRUE)
  invisible(error)
}

# Two partitions that differ at most in their groups' names.
expect_same_groups <- function(one, other) {
  expect_identical(match(one, unique(one)), match(other, unique(other)))
}

# At thorough effort, diagonal_seriation works on this for many seconds.
slow_table <- function() withr::with_seed(1, matrix(stats::rbinom(600 * 700, 1, 0.1), 600))

eventually <- function(is_done, seconds = 60) {
  deadline <- clock() + seconds
  while (!is_done()) {
    if (clock() > deadline) stop("It didn't happen within ", seconds, " s.")
    Sys.sleep(0.05)
  }
}

# `answer(request, number)` stands in for the service; where it gives NULL, the service answers.
local_answers <- function(answer, scope = parent.frame()) {
  seen <- new.env()
  seen$requests <- list()
  mock <- function(req) {
    seen$requests <- c(seen$requests, list(req))
    answer(req, length(seen$requests))
  }
  withr::local_options(httr2_mock = mock, .local_envir = scope)
  seen
}

json_answer <- function(status, content, type = "application/json", ...) {
  body <- charToRaw(jsonlite::toJSON(content, auto_unbox = TRUE))
  httr2::response(status, headers = c(paste("Content-Type:", type), ...), body = body)
}

problem_answer <- function(status, detail, ...) {
  json_answer(status, list(status = status, detail = detail), "application/problem+json", ...)
}
