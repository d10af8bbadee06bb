# Notes say what the server left out, merged or changed.

examples_shown <- 5

# A job repeats the notes of its uploads, which were shown with them.
show_notes <- function(client, about, notes) {
  if (client$quiet || length(notes) == 0) return()
  for (i in which(!startsWith(notes$code, "upload_"))) {
    message("Note on ", about, ": ", notes$message[i], list_examples(notes$examples[[i]], notes$count[i]))
  }
}

list_examples <- function(examples, count) {
  shown <- utils::head(examples, examples_shown)
  if (length(shown) == 0) return("")
  more <- count - length(shown)
  paste0(" (", toString(shown), if (more > 0) sprintf(" and %d more", more), ")")
}
