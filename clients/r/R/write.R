# Data frames and matrices to files.

kinds_with_row_ids <- c("matrix", "clinical")
cells_per_block <- 1e6

# Writes CSV with every digit, and returns the upload options that read it back.
write_frame <- function(frame, path, kind, options) {
  if (any(dim(frame) == 0)) stop("The data is empty.", call. = FALSE)
  if (is.null(colnames(frame))) stop("The matrix has no column names. Name them after the samples.", call. = FALSE)
  ids <- row_ids(frame)
  layout <- list(delimiter = "comma", decimal = "point")
  if (kind %in% kinds_with_row_ids && is.null(options[["id_column"]])) {
    if (is.null(ids) && !starts_with_text(frame)) {
      stop("The data has no ids: its rows are only numbered, and its first column is not text. ",
           "Give row names or id_column. If those numbers are the ids, use rownames(x) <- as.character(rownames(x)).",
           call. = FALSE)
    }
    if (!is.null(ids)) layout$id_column <- 1
  }

  file <- file(path, "wb")
  on.exit(close(file))
  write_lines <- function(lines) writeLines(lines, file, useBytes = TRUE)
  write_lines(paste(csv_cells(c(if (!is.null(ids)) "", colnames(frame))), collapse = ","))
  rows <- seq_len(nrow(frame))
  for (block in split(rows, ceiling(rows / max(1, cells_per_block %/% ncol(frame))))) {
    columns <- as.list(as.data.frame(frame[block, , drop = FALSE]))
    if (!is.null(ids)) columns <- c(list(ids[block]), columns)
    write_lines(do.call(paste, c(lapply(unname(columns), csv_cells), sep = ",")))
  }
  utils::modifyList(layout, options)
}

# Rows keep their numbers through filtering and sorting, so no integer row names count as ids.
row_ids <- function(frame) {
  if (is.data.frame(frame) && is.integer(attr(frame, "row.names"))) NULL else rownames(frame)
}

starts_with_text <- function(frame) {
  first <- as.data.frame(frame[1, , drop = FALSE])[[1]]
  is.character(first) || is.factor(first)
}

csv_cells <- function(values) {
  if (is.list(values) || !is.null(dim(values))) stop("A column holds a list or a table. Leave it out.", call. = FALSE)
  cells <- as_text(values)
  if (!is.numeric(values)) cells <- paste0('"', gsub('"', '""', cells, fixed = TRUE), '"')
  replace(cells, is.na(values), "")
}

# as.character() would keep 15 digits of a number, and write 100000 as 1e+05.
as_text <- function(values) {
  if (!is.numeric(values) || inherits(values, "integer64")) return(enc2utf8(as.character(values)))
  text <- sprintf("%.15g", as.double(values))
  finite <- which(is.finite(values))
  rounded <- finite[as.double(text[finite]) != values[finite]]
  replace(text, rounded, sprintf("%.17g", as.double(values[rounded])))
}
