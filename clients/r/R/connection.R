# HTTP: the key, retries and errors.

passing_statuses <- c(429, 502, 503, 504)

nacre_client <- function(url = Sys.getenv("NACRE_URL", "http://127.0.0.1:8080"), key = Sys.getenv("NACRE_API_KEY"),
                         retries = 4, quiet = FALSE) {
  key <- trimws(key)
  if (!grepl("^[!-~]+$", key, perl = TRUE)) {
    stop("The API key is missing or malformed. Set NACRE_API_KEY to what `nacre serve` prints.", call. = FALSE)
  }
  if (!grepl("^https?://", url)) stop("The server's address must start with http:// or https://.", call. = FALSE)
  # Inside a function, the key is out of sight of print(), str() and dput().
  authorization <- function() httr::add_headers(Authorization = paste("Bearer", key))
  client <- list(url = sub("/+$", "", url), authorization = authorization, retries = retries, quiet = quiet)
  structure(client, class = "nacre_client")
}

print.nacre_client <- function(x, ...) {
  cat("<Nacre client of ", x$url, ">\n", sep = "")
  invisible(x)
}

# Returns a successful answer. The dots are httr's options.
send <- function(client, method, path, query = list(), body = NULL, ...) {
  url <- paste0(client$url, "/v1/", gsub("%2F", "/", utils::URLencode(path, reserved = TRUE, repeated = TRUE)))
  parameters <- query_parameters(query)
  force(body)
  # Not from sample(): after set.seed(), a second request would pass for a retry of the first.
  idempotency_key <- paste(openssl::rand_bytes(16), collapse = "")
  response <- reaching(client, url, httr::RETRY(
    method, url, client$authorization(), httr::add_headers(`Idempotency-Key` = idempotency_key, Accept = "*/*"),
    httr::config(followlocation = FALSE, connecttimeout = 10, low_speed_limit = 1, low_speed_time = 600), ...,
    query = parameters, body = body,
    times = client$retries + 1, pause_base = 0.5, terminate_on = setdiff(400:599, passing_statuses)
  ))
  status <- httr::status_code(response)
  if (identical(httr::http_type(response), "application/problem+json")) {
    problem <- parse_answer(response)
    fail("nacre_refused", paste("Nacre refused:", problem$detail),
         status = status, code = problem$code, detail = problem$detail)
  }
  if (status >= 300) {
    fail("nacre_unreachable", paste0(url, " answered ", status, ", and not as Nacre does. Check the address."))
  }
  response
}

# Evaluates a request, and names the server if none answers. httr announces each retry in a message.
reaching <- function(client, url, request) {
  # curl 5.0 turns an interrupt into an error, which httr would retry.
  restore_interrupt <- function(condition) {
    if (grepl("aborted by an application callback", conditionMessage(condition))) rlang::interrupt()
  }
  withCallingHandlers(
    request,
    message = function(retry) {
      restore_interrupt(retry)
      if (client$quiet) invokeRestart("muffleMessage")
    },
    error = function(error) {
      restore_interrupt(error)
      fail("nacre_unreachable", paste0("No answer from Nacre at ", url, ". Is it running? ", conditionMessage(error)))
    }
  )
}

answer_text <- function(response) httr::content(response, "text", encoding = "UTF-8")

# jsonlite's own simplifying is left off, since it takes an id "NA" for a missing value.
parse_answer <- function(response) {
  if (httr::status_code(response) == 204) return(NULL)
  jsonlite::parse_json(answer_text(response))
}

# A parameter is repeated for several values.
query_parameters <- function(query) {
  query <- Filter(Negate(is.null), query)
  if (length(query) == 0) return(NULL)
  if (is.null(names(query)) || !all(nzchar(names(query)))) stop("Every filter and option needs a name.", call. = FALSE)
  if (any(lengths(query) == 0)) {
    stop("A filter or option has no values. Leave it out, or give at least one.", call. = FALSE)
  }
  texts <- lapply(query, function(value) if (is.logical(value)) tolower(value) else as_text(value))
  structure(as.list(unlist(texts, use.names = FALSE)), names = rep(names(query), lengths(query)))
}

fail <- function(class, message, ...) stop(errorCondition(message, ..., class = c(class, "nacre_error")))
