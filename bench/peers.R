# Times the R packages of docs/performance.md, on data that is in memory already. Prints seconds.
#
#   peers.R limma MATRIX CLINICAL GMT        lmFit, eBayes and cameraPR for each subtype
#   peers.R combat MATRIX CLINICAL           sva::ComBat, with stage as the batch
#   peers.R preservation FIRST SECOND GENES  WGCNA::modulePreservation, with a tenth of Nacre's 200 draws
#
# Needs Debian's r-bioc-limma, r-bioc-sva and r-cran-wgcna.

read_layer <- function(path) {
  table <- read.delim(path, check.names = FALSE)
  table <- table[!duplicated(table[[1]]), ]
  structure(as.matrix(table[-1]), dimnames = list(table[[1]], names(table)[-1]))
}

best_time <- function(work, runs = 2) {
  quietly <- function() capture.output(invisible(suppressMessages(suppressWarnings(work()))))
  min(replicate(runs, system.time(quietly())[["elapsed"]]))
}

time_limma <- function(layer, clinical, library) {
  values <- read_layer(layer)
  group <- factor(read.delim(clinical, row.names = 1)[colnames(values), "subtype"])
  index <- limma::ids2indices(lapply(strsplit(readLines(library), "\t"), function(cells) cells[-(1:2)]), rownames(values))
  index <- index[lengths(index) >= 5 & lengths(index) <= 2000]
  groups <- nlevels(group)
  best_time(function() {
    fit <- limma::lmFit(values, model.matrix(~ 0 + group))
    fit <- limma::eBayes(limma::contrasts.fit(fit, diag(groups) - (1 - diag(groups)) / (groups - 1)))
    for (g in seq_len(groups)) limma::cameraPR(fit$t[, g], index)
  })
}

time_combat <- function(layer, clinical) {
  values <- read_layer(layer)
  batch <- read.delim(clinical, row.names = 1)[colnames(values), "stage"]
  loadNamespace("sva")
  best_time(function() sva::ComBat(values, batch))
}

time_preservation <- function(first, second, genes) {
  suppressPackageStartupMessages(library(WGCNA))
  layers <- lapply(c(first, second), read_layer)
  placed <- read.delim(genes)
  placed <- placed[placed$gene %in% rownames(layers[[1]]) & placed$gene %in% rownames(layers[[2]]), ]
  cohorts <- lapply(layers, function(layer) list(data = t(layer[placed$gene, ])))
  names(cohorts) <- c("first", "second")
  modules <- list(first = ifelse(is.na(placed$module), 0, placed$module))
  best_time(runs = 1, function() {
    modulePreservation(cohorts, modules, nPermutations = 20, savePermutedStatistics = FALSE, verbose = 0)
  })
}

arguments <- commandArgs(trailingOnly = TRUE)
cat(do.call(paste0("time_", arguments[1]), as.list(arguments[-1])))
