\name{nacre}
\alias{nacre}
\alias{nacre_client}
\alias{nacre_upload}
\alias{nacre_run}
\alias{nacre_submit}
\alias{nacre_request}
\title{Send data and jobs to a Nacre server}
\description{
\code{nacre_run} uploads the data in its fields, queues a job and waits for it. An interrupt cancels the job.
\code{nacre_submit} does not wait. \code{nacre_upload} makes a dataset that several jobs can use.
\code{nacre_request} calls any other route. The server lists the kinds, fields and options at \code{/docs}.
}
\usage{
nacre_client(url = Sys.getenv("NACRE_URL", "http://127.0.0.1:8080"),
             key = Sys.getenv("NACRE_API_KEY"), retries = 4, quiet = FALSE)
nacre_upload(client, kind, data, ...)
nacre_run(client, kind, ...)
nacre_submit(client, kind, ...)
nacre_request(client, method, path, fields = NULL, ...)
}
\arguments{
\item{url, key}{The server's address and an API key.}
\item{retries}{How many more times to try a busy or absent server. A retry never makes a second dataset or job.}
\item{quiet}{Whether to hide notes, retries and progress bars.}
\item{client}{From \code{nacre_client}.}
\item{kind}{A kind of dataset, such as \code{"matrix"}, or of job, such as \code{"joint"}.}
\item{data}{A data frame, a matrix or a path. Row names are the ids, unless they are integers.}
\item{...}{An upload's options, a job's fields, or a route's query. A field that takes a dataset also takes a
data frame, a matrix or a path. \code{layers} is a list of those, or of lists of \code{dataset} and a layer's options.}
\item{method, path, fields}{An HTTP method, a path under \code{/v1}, and a list of fields as for a job.}
}
\value{
A client, a dataset, a job (see \code{\link{nacre_table}}), or the route's answer as a list.
Errors have the class \code{nacre_refused} or \code{nacre_job_failed}, with \code{code} and \code{detail},
or \code{nacre_unreachable}.
}
\examples{\dontrun{
job <- nacre_run(nacre_client(), "joint", layers = list(mrna = mrna, protein = protein), clinical = clinical)
nacre_table(job, "subtypes")
}}
