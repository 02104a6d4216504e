# Runs a line of R and records it as JSON: the call, in a form that the tests replay in Python,
# and everything that R did. Serves the stored reference outputs and the live tests.

suppressPackageStartupMessages(library(cluster))
options(width = 80, useFancyQuotes = FALSE)
invisible(Sys.setlocale("LC_COLLATE", "C"))

# Calls to these build inputs, so R evaluates them. All other calls are replayed.
input_builders <- c("c", ":", "list", "rep", "seq", "cbind", "rbind", "data.frame", "factor",
                    "ordered", "[", "numeric", "character", "integer")

json <- function(x, ...) jsonlite::toJSON(x, auto_unbox = TRUE, null = "null", na = "null", ...)

encode <- function(x) {
  if (is.null(x)) return(NULL)
  if (is.language(x) || is.function(x) || is.environment(x)) return(list(type = "language"))
  bare <- x
  attributes(bare) <- NULL
  data <- switch(typeof(x),
    double = paste(sprintf("%.17g", bare), collapse = " "), # 17 digits identify a double
    integer = , logical = paste(as.integer(bare), collapse = " "),
    character = I(bare),
    list = lapply(bare, encode)
  )
  held <- attributes(x)
  if (is.data.frame(x) && .row_names_info(x) < 0) held$row.names <- NULL
  c(list(type = typeof(x), data = data), if (length(held)) list(attributes = lapply(held, encode)))
}

# The variables of `scope` that the expression uses are added to `inputs`.
translate <- function(expr, scope, inputs) {
  if (is.symbol(expr) && !identical(expr, quote(pi))) {
    name <- as.character(expr)
    if (exists(name, scope, inherits = FALSE)) {
      if (exists(name, inputs, inherits = FALSE) && !identical(inputs[[name]], scope[[name]]))
        stop("the input '", name, "' has changed; give it a new name")
      inputs[[name]] <- scope[[name]]
    }
    return(list(name = name))
  }
  callee <- if (is.call(expr)) sub(".*::", "", deparse(expr[[1]], backtick = FALSE)) else ""
  if (!is.call(expr) || callee %in% input_builders) return(list(value = encode(eval(expr, scope))))
  arguments <- as.list(expr)[-1]
  if (callee == "$") arguments[[2]] <- as.character(arguments[[2]])
  if (callee == "<-") arguments[[1]] <- as.character(arguments[[1]])
  list(call = callee, keywords = I(as.character(names(arguments))),
       arguments = unname(lapply(arguments, translate, scope, inputs)))
}

mask_call <- function(x) {
  if (is.list(x) && is.language(x[["call"]])) x$call <- quote(CALL)
  x
}

# For Kendall's correlation of a column with NA, R warns of a zero spread in some runs only.
warns_by_chance <- function(expr, code, scope) {
  used <- mget(all.vars(expr), scope, ifnotfound = list(NULL))
  words <- paste(c(code, unlist(Filter(is.character, used))), collapse = " ")
  grepl("kendall", words) && !grepl("complete|pairwise", words) &&
    anyNA(Filter(function(x) is.atomic(x) || is.data.frame(x), used), recursive = TRUE)
}

record <- function(expr, scope, inputs, print = TRUE) {
  code <- gsub("\\s+", " ", paste(deparse(expr, width.cutoff = 500), collapse = ";"))
  out <- list(code = gsub("\\{; ?|;\\}", "", code), replay = translate(expr, scope, inputs))
  warnings <- character()
  note <- function(condition) {
    # What a package says as it loads depends on which others came before it.
    if (!inherits(condition, "packageStartupMessage"))
      warnings <<- c(warnings, conditionMessage(condition))
    tryInvokeRestart("muffleWarning")
    tryInvokeRestart("muffleMessage")
  }
  suppressWarnings(RNGkind("default", "default", "default"))
  set.seed(0)
  printed <- capture.output(tryCatch(
    withCallingHandlers({
      value <- eval(expr, new.env(parent = scope))
      out["value"] <- list(encode(value))
      if (print) print(mask_call(value))
    }, warning = note, message = note),
    error = function(condition) out$error <<- conditionMessage(condition)
  ))
  if (warns_by_chance(expr, code, scope)) {
    out$chance_warning <- "the standard deviation is zero"
    warnings <- warnings[warnings != out$chance_warning]
  }
  c(out, list(warnings = I(warnings), print = print, printed = I(printed),
              next_draws = encode(runif(2))))
}

encode_inputs <- function(inputs) lapply(mget(ls(inputs), inputs), encode)

quoted_text <- function(x) {
  escaped <- gsub('"', '\\"', gsub("\\", "\\\\", x, fixed = TRUE), fixed = TRUE)
  replace(sprintf('"%s"', escaped), is.na(x), "null")
}

# As json() for a record, at a fraction of the cost. Control characters are left as they are.
quick_json <- function(x) {
  if (is.null(x)) return("null")
  if (is.logical(x)) return(if (x) "true" else "false")
  if (is.character(x) && !is.object(x)) return(quoted_text(x))
  items <- if (is.list(x)) vapply(x, quick_json, "") else quoted_text(unclass(x))
  if (is.null(names(x))) return(paste0("[", paste(items, collapse = ","), "]"))
  paste0("{", paste(quoted_text(names(x)), items, sep = ":", collapse = ","), "}")
}

record_live <- function(code, variables, print) {
  inputs <- new.env()
  scope <- list2env(variables, parent = globalenv())
  case <- record(str2lang(paste0("{", code, "}")), scope, inputs, print)
  enc2utf8(quick_json(list(inputs = encode_inputs(inputs), case = case)))
}
