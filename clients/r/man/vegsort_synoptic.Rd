\name{vegsort_synoptic}
\alias{vegsort_synoptic}
\alias{vegsort_export}
\title{Synoptic Tables and Files}
\description{
Fetches the synoptic table of a result that has groups of plots, or saves an export. Both need the
job to be still on the service.
}
\usage{
vegsort_synoptic(result, measure = NULL, ..., url = NULL)
vegsort_export(result, file, ..., what = "table", url = NULL)
}
\arguments{
\item{result}{A result, a successful job, or its id.}
\item{measure}{One column of the long table, such as \code{"constancy"}, \code{"phi_equalised"} or
  \code{"indval"}, to be given as species by groups.}
\item{...}{The export's options, by name, such as \code{min_phi = 0.4} or
  \code{permutations = 999} for a synoptic table, or \code{palette = "grey"} for a picture.}
\item{file}{Where to save. Its ending chooses the format: \code{csv}, \code{xlsx} or \code{html};
  for the table also \code{png} or \code{svg}; for the synoptic table also \code{json}.}
\item{what}{\code{"table"} for the rearranged table, or \code{"synoptic"}.}
\item{url}{The service's address; by default the one that the result came from.}
}
\value{
\code{vegsort_synoptic}: a data frame with a row for each \code{species} and \code{group}, holding
constancy, cover, fidelity and whether the species is \code{diagnostic}, \code{constant} or
\code{dominant} there. With a \code{measure}, it has a row for each species and a column for each
group. Diagnostic species come first, and the attribute \code{"plots"} has the groups' sizes.

\code{vegsort_export}: \code{file}, invisibly.
}
\examples{
if (nzchar(Sys.getenv("VEGSORT_URL")) && requireNamespace("vegan")) {
  data(dune, package = "vegan")
  result <- vegsort(dune, "twinspan", groups = 3)
  print(round(vegsort_synoptic(result, "constancy")))
  vegsort_export(result, tempfile(fileext = ".xlsx"), what = "synoptic")
}
}
