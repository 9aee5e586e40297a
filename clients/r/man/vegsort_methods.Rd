\name{vegsort_methods}
\alias{vegsort_methods}
\alias{vegsort_parameters}
\title{The Methods of a Service}
\description{Lists the methods that the service offers, or the parameters of one.}
\usage{
vegsort_methods(url = NULL)
vegsort_parameters(method, url = NULL)
}
\arguments{
\item{method}{A method's name.}
\item{url}{As in \code{\link{vegsort}}.}
}
\value{
A data frame of text: \code{name}, \code{family} and \code{summary} for methods; \code{name},
\code{default}, \code{choices} and \code{description} for parameters.
}
\examples{
if (nzchar(Sys.getenv("VEGSORT_URL"))) {
  print(vegsort_methods()$name)
  print(vegsort_parameters("twinspan"))
}
}
