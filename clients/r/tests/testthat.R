library(testthat)
library(vegsort)

test_check("vegsort")
