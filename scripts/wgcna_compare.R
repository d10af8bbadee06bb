# Compares Nacre with WGCNA on the liver cohorts, and times WGCNA's modulePreservation.
#
#   Rscript scripts/wgcna_compare.R DIRECTORY [PERMUTATIONS]
#
# `make accuracy ARGS="-liver DIRECTORY"` writes Nacre's tables there. This needs NACRE_REFERENCE_DIR too.
suppressPackageStartupMessages(library(WGCNA))

arguments <- c(commandArgs(trailingOnly = TRUE), 200)
directory <- arguments[1]
read_table <- function(name, ...) read.delim(file.path(directory, paste0(name, ".tsv")), check.names = FALSE, ...)
read_layer <- function(name) t(read_table(name, row.names = 1))

female <- read_layer("female")
male <- read_layer("male")
genes <- read_table("genes", row.names = "gene")[colnames(female), ]
modules <- ifelse(is.na(genes$module), 0, genes$module)

eigengenes <- moduleEigengenes(female, modules, excludeGrey = TRUE)$eigengenes
own <- cbind(seq_along(modules), match(paste0("ME", modules), names(eigengenes)))
kme <- as.matrix(signedKME(female, eigengenes))[own]
cat("kme: largest difference", max(abs(kme - genes$kme), na.rm = TRUE), "\n")

traits <- read.delim(file.path(Sys.getenv("NACRE_REFERENCE_DIR"), "studies/liver_female/traits.tsv"), row.names = 1)
traits <- traits[rownames(female), ]
tests <- read_table("module-traits")
r <- cor(eigengenes, traits, use = "pairwise.complete.obs")[cbind(paste0("ME", tests$module), tests$trait)]
p <- corPvalueStudent(r, colSums(!is.na(traits))[tests$trait])
cat("module-traits:", nrow(tests), "tests; largest difference in r", max(abs(r - tests$correlation)),
    "and relative in p", max(abs(p / tests$p_value - 1)), "\n")
cat("weight: highest correlation", max(tests$correlation[tests$trait == "weight_g"]), "\n")

seconds <- system.time(preserved <- modulePreservation(
  list(female = list(data = female), male = list(data = male)), list(female = modules),
  networkType = "signed", nPermutations = as.integer(arguments[2]), randomSeed = 1,
  savePermutedStatistics = FALSE, verbose = 0
))
ours <- read_table("preservation")
theirs <- preserved$preservation$Z$ref.female$inColumnsAlsoPresentIn.male[as.character(ours$module), "Zsummary.pres"]
cat("z_summary: rank correlation", cor(ours$z_summary, theirs, method = "spearman"), "over", nrow(ours), "modules\n")
cat("modulePreservation:", seconds[["elapsed"]], "s, and", seconds[["user.self"]], "s of CPU\n")
