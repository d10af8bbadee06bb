# Writes random small cohorts, with what R's survival package makes of them, as JSON.
# They have ties, times that differ only by rounding, zero times, empty groups and missing covariates.
#
#   Rscript scripts/survival_fixtures.R 120 > algorithms/survival/testdata/cohorts.json
#
# To check more cohorts than are committed:
#
#   Rscript scripts/survival_fixtures.R 1000 > /tmp/cohorts.json
#   NACRE_SURVIVAL_FIXTURES=/tmp/cohorts.json go test ./algorithms/survival
#
# Needs the packages survival and jsonlite (Debian: r-cran-survival, r-cran-jsonlite).

library(survival)
library(jsonlite)

random_cohort <- function() {
  n <- sample(c(2:12, 4 * 3:10), 1)
  used <- sample(0:4, sample(1:4, 1, prob = c(1, 8, 6, 4)))
  time <- sample(0:sample(c(2, 6, 20, 200), 1), n, replace = TRUE)
  if (runif(1) < 0.25) time <- time * (1 + sample(0:2, n, replace = TRUE) * 1e-10)
  data.frame(
    time = time,
    event = rbinom(n, 1, sample(c(0.15, 0.6, 0.8, 1), 1)),
    group = used[sample(length(used), n, replace = TRUE)],
    age = ifelse(runif(n) < 0.05, NA, round(rnorm(n, 60, 10), 1))
  )
}

curve <- function(fit, group) {
  table <- summary(fit)$table
  list(
    group = unbox(group),
    points = cbind(fit$time, fit$n.risk, fit$n.event, fit$n.censor, fit$surv, fit$lower, fit$upper),
    median = unname(table[c("median", "0.95LCL", "0.95UCL")])
  )
}

curves <- function(cohort) {
  fit <- survfit(Surv(time, event) ~ group, cohort)
  groups <- sort(unique(cohort$group))
  lapply(seq_along(groups), function(i) curve(if (length(groups) > 1) fit[i] else fit, groups[i]))
}

# χ², degrees of freedom and p; empty where R fails or finds no degree of freedom.
log_rank <- function(cohort) {
  test <- tryCatch(suppressWarnings(survdiff(Surv(time, event) ~ group, cohort)), error = function(e) NULL)
  df <- sum(test$exp > 0) - 1
  if (df < 1) numeric() else c(test$chisq, df, test$pvalue)
}

# A row of coefficient, standard error and p for each term; empty where R fails, warns or drops a term.
cox <- function(formula, cohort) {
  control <- coxph.control(eps = 1e-11, iter.max = 100, toler.inf = 1e-4)
  fit <- tryCatch(coxph(formula, cohort, control = control), condition = function(e) NULL)
  if (is.null(fit) || anyNA(coef(fit)) || any(diag(fit$var) == 0)) return(numeric())
  unname(summary(fit)$coefficients[, c(1, 3, 5), drop = FALSE])
}

fixture <- function(number) {
  set.seed(number)
  cohort <- random_cohort()
  cohort$odd <- cohort$group %% 2
  inputs <- toJSON(as.list(cohort[c("time", "event", "group", "age")]), digits = NA, na = "null")
  expected <- list(
    curves = curves(cohort),
    logRank = log_rank(cohort),
    coxAge = cox(Surv(time, event) ~ age, cohort),
    coxAgeOdd = cox(Surv(time, event) ~ age + odd, cohort)
  )
  sprintf('{"cohort":%s,"expected":%s}', inputs, toJSON(expected, digits = I(9), na = "null"))
}

count <- as.integer(commandArgs(trailingOnly = TRUE)[1])
cat("[\n", paste(sapply(seq_len(count), fixture), collapse = ",\n"), "\n]\n", sep = "")
