# Rewrites the table of the colours that R knows by name. Run it from the project's root.
names <- colors()
codes <- rgb(t(col2rgb(names)), maxColorValue = 255)
writeLines(paste(names, codes, sep = ","), "rstats_cluster/plotting/draw/colour_names.csv")
