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
  case(vegan::decostand(cars, "range", range.global = mtcars[, 1:5]))
  case(vegan::decostand(cars, "m", MARGIN = 1))
  case(vegan::decostand(c(1, 3), "max"))
  case(vegan::decostand(cars, "r"))
  case(vegan::decostand(cars, "max", 3))
  case(unit_ranks(states))
  case(unit_ranks(states, "dense"))
})
