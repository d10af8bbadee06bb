# Jobs and their results.

nacre_submit <- function(client, kind, ...) {
  new_job(client, exchange(client, "POST", paste0("jobs/", kind), list(...)))
}

nacre_run <- function(client, kind, ...) {
  job <- nacre_submit(client, kind, ...)
  withCallingHandlers(nacre_wait(job), interrupt = function(interrupt) try(nacre_cancel(job), silent = TRUE))
}

nacre_job <- function(client, id) new_job(client, exchange(client, "GET", paste0("jobs/", id)))

new_job <- function(client, document) {
  job <- simplify(document)
  job$request <- document$request # as plain lists, which can be submitted again
  job$client <- client
  structure(job, class = "nacre_job")
}

print.nacre_job <- function(x, ...) {
  cat("<Nacre ", x$kind, " job ", x$id, ", ", x$state, ">\n", sep = "")
  if (length(x$links) > 0) writeLines(strwrap(paste("Results:", toString(names(x$links))), exdent = 2))
  invisible(x)
}

nacre_wait <- function(job, timeout = Inf) {
  job <- follow(job, Sys.time() + timeout)
  show_notes(job$client, paste("the", job$kind, "job"), job$notes)
  if (job$state == "succeeded") return(job)
  problem <- if (job$state == "canceled") list(code = "canceled", detail = "It was canceled.") else job$error
  fail("nacre_job_failed", paste("Job", job$id, "did not succeed:", problem$detail),
       job_id = job$id, code = problem$code, detail = problem$detail)
}

# Returns the job once it has ended.
follow <- function(job, deadline) {
  shows_bar <- !job$client$quiet && (interactive() || isatty(stderr()))
  if (shows_bar) {
    bar <- utils::txtProgressBar(style = 3, width = 30, file = stderr())
    on.exit(close(bar))
  }
  while (job$state %in% c("queued", "running")) {
    if (Sys.time() >= deadline) fail("nacre_timeout", paste0("Job ", job$id, " is still ", job$state, "."))
    job <- new_job(job$client, exchange(job$client, "GET", paste0("jobs/", job$id), query = list(wait = 1)))
    if (shows_bar) utils::setTxtProgressBar(bar, job$progress$fraction)
  }
  job
}

nacre_cancel <- function(job) {
  invisible(new_job(job$client, exchange(job$client, "POST", paste0("jobs/", job$id, "/cancel"))))
}

nacre_delete <- function(job) invisible(nacre_request(job$client, "DELETE", paste0("jobs/", job$id)))

# Asks for a result, once it is there.
fetch <- function(job, result, query, ...) {
  if (job$state != "succeeded") nacre_wait(job)
  send(job$client, "GET", paste("jobs", job$id, result, sep = "/"), query, NULL, ...)
}

nacre_result <- function(job, result, ...) simplify(parse_answer(fetch(job, result, list(...))))

nacre_table <- function(job, result, ...) {
  answer <- parse_answer(fetch(job, result, list(...)))
  if ("values" %in% names(answer)) return(numeric_matrix(answer))
  if (!"items" %in% names(answer)) stop(result, " is not a table. Read it with nacre_result().", call. = FALSE)
  if (length(answer$items) > 0) return(table_frame(answer$items))
  # Only the text formats name the columns of a table without rows.
  header <- answer_text(fetch(job, result, list(..., format = "tsv")))
  empty_frame(strsplit(trimws(header), "\t")[[1]])
}

nacre_figure <- function(job, result, ...) {
  picture <- png::readPNG(httr::content(fetch(job, result, list(..., format = "png")), "raw"), native = TRUE)
  grid::grid.newpage()
  grid::grid.raster(picture)
  invisible()
}

nacre_save <- function(job, result, path, ...) {
  if (!dir.exists(dirname(path))) stop("There is no directory ", dirname(path), ".", call. = FALSE)
  extension <- tolower(tools::file_ext(path))
  format <- if (extension != "html") extension # the report has no other format
  partial <- tempfile(tmpdir = dirname(path))
  on.exit(unlink(partial))
  fetch(job, result, utils::modifyList(list(format = format), list(...)), httr::write_disk(partial, overwrite = TRUE))
  if (!file.rename(partial, path)) stop("Could not write ", path, ".", call. = FALSE)
  invisible(path)
}
