\name{nacre_table}
\alias{nacre_table}
\alias{nacre_figure}
\alias{nacre_save}
\alias{nacre_result}
\alias{nacre_job}
\alias{nacre_wait}
\alias{nacre_cancel}
\alias{nacre_delete}
\title{Follow a job, and read its results}
\description{
\code{nacre_table} gives a whole result as a data frame or a matrix, and \code{nacre_result} as a list.
\code{nacre_figure} draws it, and \code{nacre_save} writes it. Each waits for the job if need be.
\code{nacre_job} finds an earlier job, and \code{nacre_wait} returns it once it has succeeded.
\code{nacre_cancel} stops it, and \code{nacre_delete} removes it and its results.
}
\usage{
nacre_table(job, result, ...)
nacre_result(job, result, ...)
nacre_figure(job, result, ...)
nacre_save(job, result, path, ...)
nacre_job(client, id)
nacre_wait(job, timeout = Inf)
nacre_cancel(job)
nacre_delete(job)
}
\arguments{
\item{job}{A job: a list with \code{id}, \code{state}, \code{summary}, \code{notes} and \code{request}.}
\item{result}{A result's name. Printing the job lists them.}
\item{...}{Filters and sorting, such as \code{max_q = 0.05} or \code{module = 1:3}.}
\item{path}{A file, whose extension picks the format.}
\item{client, id}{From \code{\link{nacre_client}}, and a job's id.}
\item{timeout}{Seconds until an error of class \code{nacre_timeout}. That, or an interrupt, leaves the job running.}
}
