for (name in c("USArrests", "iris", "mtcars", "faithful", "eurodist", "UScitiesD", "flower",
               "agriculture", "animals", "ruspini", "votes.repub", "xclara", "swiss",
               "USJudgeRatings", "state.x77"))
  case(quoted = as.name(name), print = name != "xclara")
