# From data frames to patient subtypes and their survival curves, saved as survival.png.
# Usage: Rscript subtypes.R [DIR], where DIR holds the files of `nacre simulate DIR`.
library(httr)

cohort <- c(commandArgs(trailingOnly = TRUE), "cohort")[1]
url <- Sys.getenv("NACRE_URL", "http://127.0.0.1:8080")
key <- Sys.getenv("NACRE_API_KEY")

# Returns the answer, with tables as data frames, or stops with the reason for a refusal.
nacre <- function(verb, path, ...) {
  response <- VERB(verb, paste0(url, "/v1/", path), add_headers(Authorization = paste("Bearer", key)), ...)
  answer <- jsonlite::fromJSON(content(response, "text", encoding = "UTF-8"))
  if (http_error(response)) stop("Nacre refused: ", answer$detail, call. = FALSE)
  answer
}

upload <- function(frame, kind, name) {
  file <- tempfile(fileext = ".csv")
  on.exit(unlink(file))
  write.csv(frame, file)
  nacre("POST", paste0("datasets/", kind), query = list(name = name), body = upload_file(file))$id
}

# Your own data frames go here: features by samples, and a row for each patient.
read <- function(name) read.delim(file.path(cohort, paste0(name, ".tsv")), row.names = 1, check.names = FALSE)
frames <- list(mrna = read("mrna"), protein = read("protein"), methylation = read("methylation"))
clinical <- read("clinical")

job <- nacre("POST", "jobs/hopes", encode = "json", body = list(
  layers = lapply(names(frames), function(name) list(dataset = upload(frames[[name]], "matrix", name))),
  clinical = upload(clinical, "clinical", "clinical")
))
result <- function(name) nacre("GET", paste("jobs", job$id, name, sep = "/"), query = list(wait = 300))

patients <- result("subtypes")$items
print(table(found = patients$subtype, planted = clinical[patients$sample, "true_subtype"]))

survival <- result("survival/subtypes")
groups <- survival$groups
colours <- hcl.colors(nrow(groups), "Dark 3")
png("survival.png", width = 1200, height = 900, res = 160)
plot(NULL, xlim = c(0, max(clinical$days)), ylim = c(0, 1), xlab = "Days", ylab = "Survival", las = 1,
     main = sprintf("Log-rank p = %.1e by permutation", survival$p_permutation))
for (i in seq_len(nrow(groups))) {
  curve <- groups$curve[[i]]
  lines(c(0, curve$time), c(1, curve$survival), type = "s", col = colours[i], lwd = 2)
}
legend("topright", paste("Subtype", groups$name), col = colours, lwd = 2, bty = "n")
invisible(dev.off())
cat("Wrote survival.png.\n")
