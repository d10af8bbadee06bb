# Parsed JSON to vectors, data frames and matrices.

is_object <- function(value) is.list(value) && !is.null(names(value))

# Arrays become vectors or data frames, at any depth.
simplify <- function(value) {
  if (is_object(value)) return(lapply(value, simplify))
  if (!is.list(value)) return(value)
  if (length(value) == 0) return(character())
  if (all(vapply(value, is_object, logical(1)))) table_frame(value) else as_column(value)
}

# A column of arrays is a list, even where each has one item.
as_column <- function(cells) {
  if (any(vapply(cells, is.list, logical(1)))) return(lapply(cells, simplify))
  unlist(replace(cells, lengths(cells) == 0, NA))
}

table_frame <- function(rows) {
  columns <- unique(unlist(lapply(rows, names)))
  list2DF(sapply(columns, function(column) as_column(lapply(rows, `[[`, column)), simplify = FALSE))
}

empty_frame <- function(columns) list2DF(sapply(columns, function(column) logical(), simplify = FALSE))

numeric_matrix <- function(answer) {
  samples <- unlist(answer$samples)
  rows <- unlist(c(answer$features, answer$rows))
  if (is.null(rows)) rows <- samples[seq_along(answer$values)]
  values <- as.double(unlist(lapply(answer$values, as_column)))
  result <- matrix(values, length(rows), length(samples), byrow = TRUE, dimnames = list(rows, samples))
  structure(result, layers = unlist(answer$layers))
}
