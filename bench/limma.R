# Times limma on the work of BenchmarkDescribe in service/analysis/groups: 20,000 features by 500 samples in 5 groups.
#
#   Rscript bench/limma.R "$NACRE_REFERENCE_DIR/data/gene_sets/go_bp_human.gmt.gz"

library(limma)

set.seed(1)
sets <- lapply(strsplit(readLines(commandArgs(trailingOnly = TRUE)[1]), "\t"), function(cells) cells[-(1:2)])
genes <- head(c(unique(unlist(sets)), paste0("other", 1:20000)), 20000)
values <- matrix(rnorm(20000 * 500), 20000, dimnames = list(genes, NULL))
group <- factor(rep(1:5, 100))
for (i in 1:100) {
  set <- intersect(sample(sets, 1)[[1]], genes)
  values[set, group == 1 + i %% 5] <- values[set, group == 1 + i %% 5] + 0.5
}

indexing <- system.time({
  index <- ids2indices(sets, genes)
  index <- index[lengths(index) >= 5 & lengths(index) <= 2000]
})
testing <- system.time({
  fit <- eBayes(contrasts.fit(lmFit(values, model.matrix(~ 0 + group)), diag(5) - (1 - diag(5)) / 4))
  for (g in 1:5) cameraPR(fit$t[, g], index)
})
print(rbind(ids2indices = indexing, "lmFit, eBayes and cameraPR" = testing)[, 1:3])
