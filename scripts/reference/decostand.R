source("scripts/apart.R", local = TRUE)

states <- as.matrix(USArrests[1:8, ]) + 0
cars <- mtcars[1:6, 1:5]
bare <- unname(states)
awkward <- cbind(c(1, 2, 6), 4, 0, c(0, -1, NA))

apart(case, {
  for (m in c("total", "max", "range", "standardize")) {
    case(quoted = bquote(vegan::decostand(cars, .(m))))
    for (margin in c(1, 2)) {
      case(quoted = bquote(vegan::decostand(bare, .(m), .(margin))))
      for (na.rm in c(FALSE, TRUE))
        case(quoted = bquote(vegan::decostand(awkward, .(m), .(margin), na.rm = .(na.rm))))
    }
  }
  for (m in c("frequency", "normalize", "pa", "hellinger", "chi.square", "log", "clr")) {
    case(quoted = bquote(vegan::decostand(cars, .(m))))
    for (margin in if (m == "chi.square") 1 else c(1, 2)) {
      case(quoted = bquote(vegan::decostand(bare, .(m), .(margin))))
      for (na.rm in c(FALSE, TRUE)) case(quoted = bquote(
        vegan::decostand(awkward, .(m), .(margin), na.rm = .(na.rm), pseudocount = 1.5)))
    }
  }
  for (base in c(10, 3, exp(1), Inf))
    case(quoted = bquote(vegan::decostand(bare, "log", logbase = .(base))))
  case(vegan::decostand(c(2, 3.000000000001), "log"))
  case(vegan::decostand(c(2, 2.999999999999), "log"))
  case(vegan::decostand(awkward, "clr"))
  case(vegan::decostand(rep(NA_real_, 19), "frequency", 1, na.rm = TRUE))
  case(vegan::decostand(cars, "range", range.global = mtcars[, 1:5]))
  case(vegan::decostand(cars, "m", MARGIN = 1))
  case(vegan::decostand(c(1, 3), "max"))
  case(vegan::decostand(cars, "r"))
  case(vegan::decostand(cars, "max", 3))
  case(unit_ranks(states))
  case(unit_ranks(states, "dense"))
})
