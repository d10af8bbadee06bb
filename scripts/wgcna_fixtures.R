# Writes what WGCNA computes for the modules of the small simulated cohort: each gene's kME, and each
# eigengene's correlation with the traits. Run it from the repository's root:
#
#   Rscript scripts/wgcna_fixtures.R
suppressPackageStartupMessages(library(WGCNA))

read_small <- function(name) {
  read.delim(file.path("cmd/nacre/testdata/small", paste0(name, ".tsv")), row.names = 1, check.names = FALSE)
}
write_fixture <- function(rows, name) {
  numbers <- sapply(rows, is.double)
  rows[numbers] <- signif(rows[numbers], 9)
  write.table(rows, file.path("service/analysis/modules/testdata", name), sep = "\t", quote = FALSE, row.names = FALSE)
}

modules <- read_small("clam")
clinical <- read_small("clinical")
traits <- data.frame(
  age = clinical$age, "sex: male" = clinical$sex == "male", row.names = rownames(clinical), check.names = FALSE
)

kmes <- correlations <- NULL
for (layer in c("mrna", "protein")) {
  values <- t(read_small(layer))
  centers <- modules[colnames(values), "center"]
  for (center in setdiff(names(which(table(centers) >= 3)), "")) {
    members <- values[, which(centers == center)]
    eigengene <- moduleEigengenes(members, rep("module", ncol(members)))$eigengenes
    kmes <- rbind(kmes, data.frame(gene = colnames(members), kme = signedKME(members, eigengene)[, 1]))
    known <- traits[rownames(values), ]
    r <- cor(eigengene, known, use = "pairwise.complete.obs")[1, ]
    correlations <- rbind(correlations, data.frame(
      test = paste(center, layer, names(r)), correlation = r, p_value = corPvalueStudent(r, colSums(!is.na(known)))
    ))
  }
}
write_fixture(aggregate(kme ~ gene, kmes, mean), "wgcna_kme.tsv")
write_fixture(correlations, "wgcna_traits.tsv")
