test_that("a refusal has its code and detail", {
  refusal <- expect_error(nacre_run(client, "snf", layers = values, no_such_field = 1), class = "nacre_refused")
  expect_equal(refusal$code, "invalid_request")
  expect_match(refusal$detail, "no_such_field")

  earlier <- tempfile(fileext = ".tsv")
  writeLines("kept", earlier)
  expect_error(nacre_save(job, "modules", earlier), class = "nacre_refused")
  expect_equal(readLines(earlier), "kept")
})

test_that("a failed job says why", {
  failure <- expect_error(nacre_run(client, "clam", layers = values * 0 + 1), class = "nacre_job_failed")
  expect_equal(failure$code, "unusable_data")
})

test_that("a bad key is told from a dead server, and never shown", {
  key <- "not-the-key"
  large <- tempfile() # the refusal comes while it is still being sent
  writeLines(rep(strrep("1\t", 500), 32000), large)
  refused <- expect_error(nacre_upload(nacre_client(key = key, retries = 0), "matrix", large), class = "nacre_refused")
  expect_equal(refused$code, "unauthorized")

  # The proxy hangs up on a first try.
  dead <- nacre_client(Sys.getenv("FLAKY_URL"), key, retries = 0)
  unreachable <- expect_error(nacre_submit(dead, "snf"), class = "nacre_unreachable")
  expect_false(any(grepl(key, capture.output(dead, str(dead), dput(dead), str(refused), str(unreachable)))))
})

test_that("retries make one dataset and one job, whatever the seed", {
  flaky <- nacre_client(Sys.getenv("FLAKY_URL"), quiet = TRUE)
  name <- basename(tempfile())
  set.seed(1)
  first <- nacre_run(flaky, "quality", layers = list(list(dataset = values, name = name)), name = name)
  expect_equal(sum(nacre_request(client, "GET", "datasets")$items$name == name), 1)
  expect_equal(sum(nacre_request(client, "GET", "jobs")$items$name == name), 1)
  set.seed(1)
  expect_false(nacre_upload(client, "matrix", values, name = name)$id == first$inputs$id)
})

test_that("an interrupt cancels a run", {
  name <- basename(tempfile())
  layers <- lapply(in_cohort(c("mrna.tsv", "protein.tsv")), nacre_upload, client = client, kind = "matrix")
  outcomes <- nacre_upload(client, "clinical", in_cohort("clinical.tsv"))
  # The signal is sent once the wait has begun.
  interrupt_soon <- quote(system(sprintf("(sleep 0.2; kill -INT %d)", Sys.getpid()), wait = FALSE))
  suppressMessages(trace("follow", interrupt_soon, where = asNamespace("nacre"), print = FALSE))
  outcome <- tryCatch(
    nacre_run(client, "hopes", layers = layers, clinical = outcomes, resamples = 1000, permutations = 1e7, name = name),
    interrupt = function(interrupt) "interrupted",
    finally = suppressMessages(untrace("follow", where = asNamespace("nacre")))
  )
  expect_identical(outcome, "interrupted")
  jobs <- nacre_request(client, "GET", "jobs", kind = "hopes")$items
  expect_error(nacre_wait(nacre_job(client, jobs$id[jobs$name == name])), "canceled", class = "nacre_job_failed")
})
