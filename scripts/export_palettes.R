# Writes the colours of the palettes that factoextra knows by name, as ggsci gives them.
names <- c("npg", "aaas", "nejm", "lancet", "jama", "jco", "ucscgb", "d3", "locuszoom", "igv",
           "uchicago", "startrek", "tron", "futurama", "rickandmorty", "simpsons")
rows <- vapply(names, function(name) {
  colours <- na.omit(suppressWarnings(getExportedValue("ggsci", paste0("pal_", name))()(99)))
  paste(c(name, substr(colours, 1, 7)), collapse = ",")
}, "")
writeLines(rows, "rstats_cluster/plotting/draw/palettes.csv")
