# Writes small simulated layers, with what sva::ComBat makes of them, as JSON.
# They have unequal batches, protected effects, and a feature that is constant in one batch.
#
#   Rscript scripts/combat_fixtures.R > algorithms/combat/testdata/layers.json
#
# To check a real matrix instead, with and without a protected column:
#
#   Rscript scripts/combat_fixtures.R mrna.tsv.gz labels.tsv batch cancer > /tmp/layers.json
#   NACRE_COMBAT_FIXTURES=/tmp/layers.json go test ./algorithms/combat
#
# Needs the packages sva and jsonlite (Debian: r-bioc-sva, r-cran-jsonlite).

library(jsonlite)

case <- function(values, batch, protect = NULL) {
  model <- if (is.null(protect)) NULL else model.matrix(~., protect)
  capture.output(corrected <- suppressMessages(sva::ComBat(values, batch, model)))
  list(
    values = unname(values),
    batches = as.integer(factor(batch)) - 1,
    covariates = if (is.null(model)) list() else unname(t(model[, -1, drop = FALSE])),
    corrected = unname(round(corrected, 9))
  )
}

simulated <- function(sizes, protected) {
  features <- 12
  batch <- sample(rep(seq_along(sizes), sizes))
  n <- length(batch)
  traits <- data.frame(group = factor(sample(rep_len(1:3, n))), age = round(rnorm(n, 60, 10)))
  effects <- function(columns, sd) matrix(rnorm(features * columns, sd = sd), features)
  noise <- effects(n, 1) * exp(effects(length(sizes), 0.4))[, batch]
  values <- round(8 + effects(length(sizes), 1)[, batch] + effects(3, 1)[, traits$group] + noise, 2)
  values[1, batch == 1] <- 0
  case(values, batch, if (length(protected) > 0) traits[protected])
}

real <- function(matrix_file, labels_file, batch, protect) {
  values <- as.matrix(read.delim(matrix_file, row.names = 1, check.names = FALSE))
  labels <- read.delim(labels_file, row.names = 1)[colnames(values), ]
  list(case(values, labels[[batch]]), case(values, labels[[batch]], labels[protect]))
}

arguments <- commandArgs(trailingOnly = TRUE)
set.seed(1)
cases <- if (length(arguments) > 0) do.call(real, as.list(arguments)) else list(
  simulated(c(2, 5), NULL),
  simulated(c(6, 3, 4), "group"),
  simulated(c(4, 2, 7, 3), c("group", "age"))
)
cat(toJSON(cases, digits = NA), "\n", sep = "")
