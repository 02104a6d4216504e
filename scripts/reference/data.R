for (name in c("USArrests", "iris", "mtcars", "faithful", "eurodist", "UScitiesD", "flower",
               "agriculture", "animals", "ruspini", "votes.repub", "xclara"))
  case(quoted = as.name(name), print = name != "xclara")
