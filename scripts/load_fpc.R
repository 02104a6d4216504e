# Names fpc's clustering interfaces for the recorded cases. Attaching fpc would mask `dbscan`.
invisible(lapply(c("kmeansCBI", "hclustCBI", "disthclustCBI", "claraCBI"), function(name)
  assign(name, getExportedValue("fpc", name), globalenv())))
