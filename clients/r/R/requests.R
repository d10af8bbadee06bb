# Uploads and requests.

# The kind of dataset that a data frame or a path becomes in each field of a request.
dataset_kinds <- c(
  dataset = "matrix", clinical = "clinical", gene_sets = "gene-sets", known = "gene-sets", modules = "gene-sets",
  feature_genes = "gene-sets", priors = "interactions", mutations = "mutations", id_maps = "id-map"
)
uuid_pattern <- "^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$"

nacre_upload <- function(client, kind, data, ...) {
  options <- list(...)
  if (is_frame(data)) {
    path <- tempfile(fileext = ".csv")
    on.exit(unlink(path))
    options <- write_frame(data, path, kind, options)
    if (is.null(options[["name"]])) options$name <- kind
  } else {
    if (!is.character(data) || length(data) != 1) {
      stop("A ", kind, " dataset must be a data frame, a matrix or a path.", call. = FALSE)
    }
    if (!utils::file_test("-f", data)) stop("There is no file ", data, ".", call. = FALSE)
    path <- data
  }
  # In a form, curl streams the file, and reads it anew for a retry.
  form <- list(file = httr::upload_file(path, "application/octet-stream"))
  response <- send(client, "POST", paste0("datasets/", kind), options, form, encode = "multipart")
  dataset <- simplify(parse_answer(response))
  show_notes(client, dataset$name, dataset$notes)
  structure(dataset, class = "nacre_dataset")
}

print.nacre_dataset <- function(x, ...) {
  cat("<Nacre ", x$kind, " dataset ", x$id, ": ", x$name, ">\n", sep = "")
  utils::str(x$summary, no.list = TRUE, give.head = FALSE)
  invisible(x)
}

nacre_request <- function(client, method, path, fields = NULL, ...) {
  simplify(exchange(client, method, path, fields, list(...)))
}

exchange <- function(client, method, path, fields = NULL, query = list()) {
  body <- if (!is.null(fields)) to_json(resolve(client, fields))
  parse_answer(send(client, method, path, query, body))
}

# The API takes a single value wherever it takes a list, so unboxing is always right.
to_json <- function(fields) {
  if (length(fields) == 0) return("{}")
  as.character(jsonlite::toJSON(plain(fields), auto_unbox = TRUE, null = "null", na = "null", json_verbatim = TRUE))
}

plain <- function(value) {
  if (inherits(value, c("nacre_dataset", "nacre_job"))) return(value$id)
  if (is_frame(value)) stop("A request cannot hold a table here. Upload it first, with nacre_upload().", call. = FALSE)
  if (is.list(value)) return(lapply(value, plain))
  # jsonlite 1.8.4 writes at most 15 digits.
  is_number <- is.double(value) && length(value) == 1 && is.finite(value)
  if (is_number) structure(as_text(value), class = "json") else value
}

# Returns the fields with ids in place of data.
resolve <- function(client, fields) {
  fields <- Filter(Negate(is.null), fields)
  for (field in intersect(names(fields), names(dataset_kinds))) {
    name <- if (field == "dataset") fields[["name"]]
    ids <- vapply(items(fields[[field]]), function(data) dataset_id(client, dataset_kinds[[field]], data, name), "")
    fields[[field]] <- unname(ids)
  }
  if ("layers" %in% names(fields)) {
    fields$layers <- lapply(layer_objects(fields$layers), function(layer) resolve(client, layer))
  }
  fields
}

dataset_id <- function(client, kind, data, name) {
  if (inherits(data, "nacre_dataset")) return(data$id)
  if (is_frame(data)) return(nacre_upload(client, kind, data, name = name)$id)
  if (is.character(data) && all(grepl(uuid_pattern, data))) data else nacre_upload(client, kind, data)$id
}

# Returns layers as the API takes them: a list of objects.
layer_objects <- function(layers) {
  layers <- items(layers)
  lapply(seq_along(layers), function(i) {
    layer <- if (is_bare_list(layers[[i]])) layers[[i]] else list(dataset = layers[[i]])
    name <- names(layers)[i]
    if (is.null(name) || name == "") layer else utils::modifyList(list(name = name), layer)
  })
}

is_frame <- function(value) is.data.frame(value) || is.matrix(value)
is_bare_list <- function(value) is.list(value) && !is.object(value)

# One data frame or dataset is a list too, but one item.
items <- function(value) {
  if (is_bare_list(value) || (is.character(value) && !is.matrix(value))) as.list(value) else list(value)
}
