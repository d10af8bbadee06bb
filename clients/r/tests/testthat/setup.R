# These tests need a server, the simulated cohort and a flaky proxy: `examples/check/run packages.test.js`.
client <- nacre_client(quiet = TRUE)
in_cohort <- function(name) file.path(Sys.getenv("COHORT"), name)

# Two planted groups, of the even and the odd columns, under ids that tempt a parser.
ids <- c("001", "NA", "1e5", "=A1", "SEPT2", "TRUE", 'a "b", c', "Zo\u00eb", "#7", "Inf")
set.seed(1)
values <- matrix(rnorm(900), 30, dimnames = list(c(ids, paste0("G", 1:20)), c(ids, paste0("S", 1:20))))
values <- values + 5 * outer(1:30 <= 15, 1:30 %% 2 == 0, `==`)
clinical <- data.frame(time = 1:30, event = c(TRUE, TRUE, FALSE), row.names = colnames(values))
clinical <- clinical[rownames(clinical) != "NA", ] # in a clinical table, the server takes that for no id

job <- nacre_run(
  client, "snf", layers = list(a = values, b = list(dataset = as.data.frame(values * 2), standardize = FALSE)),
  clinical = clinical, clusters = 2, neighbors = 5, resamples = 0, permutations = 1e5, kernel_width = 1 / 3
)
