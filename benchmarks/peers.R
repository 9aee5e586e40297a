# Rscript peers.R METHOD FILE ROWS SEEDS SECONDS, where FILE holds the table's doubles by columns.
# Prints a line of JSON for each seed.
suppressMessages(library(seriation))
given <- commandArgs(trailingOnly = TRUE)
method <- given[1]
table <- matrix(readBin(given[2], "double", file.size(given[2]) / 8), nrow = as.integer(given[3]))

on_distances <- method %in% c("ARSA", "QAP_LS", "OLO")
prepare <- function(x) if (on_distances) dist(t(x)) else x
invisible(seriate(prepare(diag(6) + 1), method))
input <- prepare(table)

spent <- 0
for (seed in seq_len(as.integer(given[4]))) {
  set.seed(seed)
  began <- Sys.time()
  found <- seriate(input, method)
  seconds <- as.numeric(Sys.time() - began, units = "secs")
  order_of <- function(side) unname(get_order(found, side))
  run <- if (on_distances) {
    list(column_order = order_of(1))
  } else {
    list(row_order = order_of(1), column_order = order_of(2))
  }
  cat(jsonlite::toJSON(c(run, seconds = seconds), auto_unbox = TRUE, digits = NA), "\n", sep = "")
  flush(stdout())
  spent <- spent + seconds
  if (spent + seconds > as.numeric(given[5]) / 3) break
}
