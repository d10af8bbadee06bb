# Writes random cohorts with covariates and unequal groups, and what R makes of them, as JSON.
#
#   Rscript scripts/groups_fixtures.R limma 10 > algorithms/differential/testdata/layers.json
#   Rscript scripts/groups_fixtures.R fisher 150 > algorithms/agreement/testdata/tables.json
#   Rscript scripts/groups_fixtures.R cox 24 > algorithms/survival/testdata/models.json
#
# Needs limma, survival and jsonlite (Debian: r-bioc-limma, r-cran-survival, r-cran-jsonlite).

library(limma)
library(survival)
library(jsonlite)

unequal_groups <- function(n, groups) sample(c(rep(1:groups, 2), sample(groups, n - 2 * groups, TRUE, prob = 1:groups)))

limma_fixture <- function(number) {
  n <- sample(14:26, 1)
  features <- 30
  groups <- 2 + number %% 3
  group <- factor(unequal_groups(n, groups))
  covariates <- cbind(round(rnorm(n, 60, 10) + 3 * as.integer(group)), rbinom(n, 1, 0.4))[, seq_len(number %% 4 %% 3), drop = FALSE]
  deviation <- if (number %% 5 == 0) 1 else exp(rnorm(features, 0, 0.6)) # equal ones may give a prior of infinite weight
  shift <- matrix(rnorm(features * groups) * rbinom(features * groups, 1, 0.3) * 3, features)
  values <- round(8 + shift[, group] + matrix(rnorm(features * n), features) * deviation, 1)
  if (number %% 4 == 0) values[1, ] <- as.integer(group) # no residual at all
  contrasts <- rbind(diag(groups) - (1 - diag(groups)) / (groups - 1), matrix(0, ncol(covariates), groups))
  fit_to <- function(rows) contrasts.fit(lmFit(rows, unname(cbind(model.matrix(~ 0 + group), covariates))), contrasts)
  fit <- eBayes(fit_to(values))
  sets <- lapply(c(2, 5, 12, 29), function(size) sample(features, size))
  scores <- fit_to(t(sapply(sets, function(set) colSums((values / sqrt(fit$s2.post))[set, ]))))
  score_p <- 2 * pt(-abs(scores$coefficients / scores$stdev.unscaled / scores$sigma), scores$df.residual)
  contrast <- function(g) {
    camera <- cameraPR(fit$t[, g], sets, sort = FALSE)
    u <- apply(values, 1, function(x) wilcox.test(x[group == g], x[group != g], exact = FALSE)$statistic)
    list(
      effect = fit$coefficients[, g], t = fit$t[, g], p = fit$p.value[, g], auc = u / sum(group == g) / sum(group != g),
      setP = camera$PValue, setUp = camera$Direction == "Up", scoreP = score_p[, g]
    )
  }
  list(
    group = as.integer(group) - 1, covariates = t(covariates), values = values, sets = lapply(sets, function(set) set - 1),
    infinitePrior = unbox(is.infinite(fit$df.prior)), contrasts = lapply(1:groups, contrast)
  )
}

# fisher.test solves for its odds ratio only to about 1e-4, so its equation is solved again more tightly.
tight_odds_ratio <- function(counts, rough) {
  if (any(counts == 0)) return(rough)
  support <- 0:sum(counts[, 1])
  chances <- dhyper(support, sum(counts[1, ]), sum(counts[2, ]), sum(counts[, 1]), log = TRUE)
  excess <- function(log_odds) {
    logs <- chances + log_odds * support
    weighted.mean(support, exp(logs - max(logs))) - counts[1, 1]
  }
  exp(uniroot(excess, c(-30, 30), tol = 1e-13)$root)
}

fisher_fixture <- function(number) {
  shape <- if (number %% 10 == 0) sample(3:4, 2, TRUE) else c(2, 2)
  patients <- if (number %% 10 == 0) 30 else sample(c(8, 30, 200, 3000), 1)
  repeat {
    counts <- matrix(rmultinom(1, patients, runif(prod(shape))^2), shape[1])
    if (all(rowSums(counts) > 0, colSums(counts) > 0)) break
  }
  test <- fisher.test(counts)
  rough <- unname(test$estimate)
  odds <- if (is.null(rough)) numeric() else pmin(c(rough, tight_odds_ratio(counts, rough)), 1e300)
  list(counts = counts, p = unbox(test$p.value), oddsRatio = odds)
}

cox_fixture <- function(number) {
  options(matprod = "internal") # a BLAS can round two equal rows differently, which splits a tie in `concordance`
  n <- sample(50:90, 1)
  cohort <- data.frame(group = factor(unequal_groups(n, 3)), age = round(rnorm(n, 60, 10)), site = sample(0:(number %% 3), n, TRUE))
  hazard <- exp(0.4 * as.integer(cohort$group) + 0.03 * (cohort$age - 60) + 0.5 * cohort$site)
  cohort$time <- round(rexp(n, hazard) * sample(c(20, 2000), 1))
  cohort$event <- rbinom(n, 1, 0.75)
  cohort$rare <- as.integer(seq_len(n) <= 6)
  if (number %% 4 == 0) cohort$event[cohort$rare == 1] <- 0 # its coefficient is then infinite
  cohort$age[n] <- NA
  control <- coxph.control(eps = 1e-11, toler.chol = 1e-14, iter.max = 100)
  fit <- suppressWarnings(coxph(Surv(time, event) ~ group + age + rare + strata(site), cohort, control = control))
  smaller <- suppressWarnings(coxph(Surv(time, event) ~ age + rare + strata(site), cohort, control = control))
  list(
    time = cohort$time, event = cohort$event, group = as.integer(cohort$group) - 1, age = cohort$age, rare = cohort$rare,
    site = cohort$site, coefficients = unname(summary(fit)$coefficients[, c(1, 3, 5)]),
    likelihoodRatio = unlist(anova(smaller, fit)[2, -1], use.names = FALSE),
    concordance = unbox(concordance(fit)$concordance), proportionality = unname(cox.zph(fit)$table)
  )
}

arguments <- commandArgs(trailingOnly = TRUE)
fixture <- function(number) {
  set.seed(number)
  toJSON(get(paste0(arguments[1], "_fixture"))(number), digits = I(9), na = "null")
}
cat("[\n", paste(sapply(seq_len(as.integer(arguments[2])), fixture), collapse = ",\n"), "\n]\n", sep = "")
