\name{plot.vegsort}
\alias{plot.vegsort}
\alias{print.vegsort}
\alias{summary.vegsort}
\alias{print.summary.vegsort}
\title{Show a Result}
\description{
\code{plot} draws the rearranged table as a shaded matrix with the borders of its groups or blocks,
a ranking as bars, or a tree. \code{summary} gives the settings, the groups' sizes and the top of
each ranking.
}
\usage{
\method{plot}{vegsort}(x, what = "table", side = NULL, n = 30,
     col = c("#CFE6BF", "#063C36"), main = x$method, ...)
\method{print}{vegsort}(x, ...)
\method{summary}{vegsort}(object, n = 5, ...)
}
\arguments{
\item{x, object}{A result of \code{\link{vegsort}}.}
\item{what}{\code{"table"}, \code{"ranking"} or \code{"tree"}.}
\item{side}{Whose ranking or tree, as in \code{\link{vegsort_ranking}}.}
\item{n}{How many items of a ranking to show.}
\item{col}{Colours from the least to the greatest value. Zero is blank, and negative values are
  purple.}
\item{main}{The title.}
\item{...}{For \code{plot}, passed to \code{title}, \code{barplot} or \code{plot.hclust}.}
}
\details{
Labels are drawn where they fit. A side longer than 500 is drawn in tiles, each with the shade of
its strongest cell. Blocks are outlined if there are at most 500.
}
\value{
\code{plot} and \code{print} return \code{x} invisibly. \code{summary} returns a list that
includes \code{group_sizes} and \code{rankings}.
}
\examples{
if (nzchar(Sys.getenv("VEGSORT_URL")) && requireNamespace("vegan")) {
  data(dune, package = "vegan")
  result <- vegsort(dune, "cross_partition", row_groups = 3, column_groups = 3)
  print(summary(result))
  plot(result)
  plot(result, "ranking")
}
}
