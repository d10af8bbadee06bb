# A whole study from data frames: quality, subtypes and their portraits, modules and traits, and validation.
# Usage: Rscript subtypes.R [DIR], where DIR holds the files of `nacre simulate DIR`.
library(nacre)

cohort <- c(commandArgs(trailingOnly = TRUE), "cohort")[1]
client <- nacre_client()

# Your own data frames go here: features by samples, and a row for each patient.
read <- function(name) read.delim(file.path(cohort, paste0(name, ".tsv")), row.names = 1, check.names = FALSE)
frames <- list(mrna = read("mrna"), protein = read("protein"), methylation = read("methylation"))
patients <- read("clinical")

# Upload once what several jobs use. The last 60 patients are kept back for validation.
upload_layers <- function(samples) lapply(frames, function(frame) nacre_upload(client, "matrix", frame[samples]))
discovery <- upload_layers(head(rownames(patients), -60))
validation <- upload_layers(tail(rownames(patients), 60))
clinical <- nacre_upload(client, "clinical", patients)
pathways <- nacre_upload(client, "gene-sets", file.path(cohort, "pathways.gmt"))

# Quality: is any sample flagged, and do the layers agree?
quality <- nacre_run(client, "quality", layers = discovery)
cat(sum(lengths(nacre_table(quality, "sample-quality")$flags) > 0), "samples are flagged.\n")
print(nacre_table(quality, "layer-agreement"))

# Subtypes. The evidence chooses how many there are.
subtypes <- nacre_run(client, "joint", layers = discovery, clinical = clinical)
found <- nacre_table(subtypes, "subtypes")
print(table(found = found$subtype, planted = patients[found$sample, "true_subtype"]))
nacre_save(subtypes, "survival/subtypes", "survival.png")
nacre_save(subtypes, "report", "report.html")

# Portraits: what sets each subtype apart. These layers made the subtypes, so their p-values only rank.
portraits <- nacre_run(client, "profile", job = subtypes, layers = discovery, clinical = clinical,
                       compare = c("age", "sex"), gene_sets = pathways)
print(nacre_table(portraits, "differential", sort = "-t", limit = 5)[c("subtype", "layer", "feature", "effect")])
print(nacre_table(portraits, "pathways", sort = "q_value", limit = 5)[c("subtype", "layer", "term", "q_value")])
print(nacre_table(portraits, "characteristics", variable = "age")[c("variable", "subtype", "median", "p_value")])

# Modules, and the traits that they follow.
expression <- c("mrna", "protein")
modules <- nacre_run(client, "clam", layers = discovery[expression], clinical = clinical, traits = c("age", "sex"),
                     subtypes = subtypes, gene_sets = pathways)
print(nacre_table(modules, "module-traits", sort = "q_value", limit = 5)[c("module", "trait", "level", "correlation")])
if (interactive()) nacre_figure(modules, "module-traits")

# Validation: do the subtypes and the modules hold in the patients who were kept back?
classified <- nacre_run(client, "classify", job = subtypes, layers = validation)
predicted <- nacre_table(classified, "predictions")
print(table(predicted = predicted$subtype, planted = patients[predicted$sample, "true_subtype"]))
outcomes <- nacre_run(client, "profile", job = classified, clinical = clinical)
cat(sprintf("Their survival differs with p = %.2g.\n", nacre_result(outcomes, "survival/subtypes")$p_permutation))

preserved <- nacre_run(client, "preservation", job = modules, layers = validation[expression])
z <- nacre_table(preserved, "preservation", layer = "mrna")$z_summary
cat(sum(z > 2, na.rm = TRUE), "of", length(z), "modules are preserved in mRNA.\n")
