test_that("ids come back as the same text", {
  patients <- nacre_table(job, "subtypes")
  subtypes <- patients$subtype[match(colnames(values), patients$sample)]
  expect_equal(subtypes, rep(c(subtypes[1], 3 - subtypes[1]), 15))
  expect_setequal(rownames(nacre_table(job, "prepared", layer = "a")), rownames(values))
  expect_equal(nacre_result(job, "survival/subtypes")$patients, nrow(clinical))
  alone <- nacre_table(job, "subtypes", offset = match("NA", patients$sample) - 1, limit = 1)
  expect_true(identical(alone$sample, "NA"))
  expect_identical(alone$layers, list(c("a", "b")))
})

test_that("doubles keep every digit", {
  gappy <- replace(values[11:30, 11:30], 5, NA)
  answer <- httr::GET(paste0(client$url, "/v1/datasets/", nacre_upload(client, "matrix", gappy)$id, "/content"),
                      client$authorization())
  cells <- read.delim(text = httr::content(answer, "text", encoding = "UTF-8"), row.names = 1, colClasses = "character")
  # jsonlite rounds a decimal correctly, which as.double() does not always do.
  expect_identical(jsonlite::fromJSON(sprintf("[%s]", toString(replace(unlist(cells), 5, "null")))), c(gappy))
  expect_identical(job$request$kernel_width, 1 / 3)
})

test_that("row numbers are not ids", {
  filtered <- data.frame(gene = rownames(values), values[, 11:15], row.names = NULL)[c(5, 3, 1), ]
  expect_identical(nacre_upload(client, "matrix", filtered)$summary$first_features, c("SEPT2", "1e5", "001"))
  expect_error(nacre_upload(client, "matrix", filtered[-1]), "no ids")
  expect_error(nacre_upload(client, "clinical", data.frame(age = c(41, 70), sex = c("f", "m"))), "no ids")
  expect_error(nacre_upload(client, "matrix", unname(values)), "no column names")
})

test_that("options reach the server, and notes the user", {
  summary <- nacre_upload(client, "matrix", t(values[11:15, ]), transpose = TRUE)$summary
  expect_equal(c(summary$features, summary$samples), c(5, 30))
  expect_message(nacre_upload(nacre_client(), "matrix", values[c(11, 11, 12), ], name = "twice"), "twice: .*G1")
})

test_that("paths give whole tables, and jobs build on jobs", {
  notes <- capture_messages(
    modules <- nacre_run(nacre_client(), "clam", layers = in_cohort("mrna.tsv"), gene_sets = in_cohort("pathways.gmt"))
  )
  expect_match(notes, "Note on the clam job", all = FALSE)
  expect_equal(nrow(nacre_table(modules, "module-scores")), modules$summary$modules * 200)
  expect_equal(nacre_table(modules, "modules", module = 1:2)$module, 1:2)
  evaluation <- nacre_submit(client, "evaluation", job = modules, known = in_cohort("true_modules.gmt"), shuffles = 10)
  expect_gt(nacre_table(evaluation, "evaluation")$recovery[1], 0.5)
})

test_that("a job's request repeats it", {
  again <- nacre_request(client, "POST", "jobs/snf", job$request, dry_run = TRUE)
  expect_identical(again$request, nacre_request(client, "GET", paste0("jobs/", job$id))$request)
})

test_that("an empty table has its columns", {
  empty <- nacre_table(job, "subtypes", offset = 1e5)
  expect_equal(nrow(empty), 0)
  expect_named(empty, names(nacre_table(job, "subtypes")))
})

test_that("matrices are labelled", {
  whole <- nacre_table(job, "similarity")
  expect_identical(rownames(whole), colnames(whole))
  expect_identical(nacre_table(job, "similarity", offset = 3, limit = 2), whole[4:5, ])
  expect_identical(attr(nacre_table(job, "feature-values"), "layers"), nacre_table(job, "features")$layer)
})

test_that("figures are drawn, and files saved", {
  path <- tempfile()
  pdf(path)
  nacre_figure(job, "survival/subtypes")
  dev.off()
  expect_gt(file.size(path), 10000)
  expect_match(readLines(nacre_save(job, "report", tempfile(fileext = ".html")), warn = FALSE), "<html", all = FALSE)
})
