seeded <- function(call) bquote({ set.seed(4); .(call) })

for (call in expression(
  rbinom(6, 1, 0.3), rbinom(200, 20, 0.8), rbinom(300, 100, 0.4), rbinom(300, 5000, 0.93),
  rbinom(9, c(0, 10, 700), c(0.5, 1, 0, 0.2)), rbinom(5, c(3e9, 4), 0.3), rbinom(3, c(3e9, NA, 1), 0.9),
  rbinom(2, 3e9, 1), rbinom(5, c(1.5, -1, Inf, NA, 3), 0.5), rbinom(4, 3, c(-0.1, 1.1, NA, 0.5)),
  rbinom(2, numeric(), 0.5), rbinom(0, 1, 0.5), rbinom(-1, 1, 0.5),
  rpois(6, 3), rpois(200, 9.99), rpois(300, 10), rpois(300, 1234.5), rpois(7, c(0, 0.1, 50)),
  rpois(3, c(3e9, NA, 1)), rpois(4, c(-1, Inf, NA, 2)), rpois(2, numeric()), rpois(c(5, 5, 5), 2),
  rpois(1, "a"), rpois(6, c(-1, 1, 3e9)), rbinom(6, c(-1, 1, 3e10), 0.5),
  rexp(300), rexp(7, c(3, 0.1)), rexp(6, c(NA, 0, -1, Inf, -Inf, 2)), rexp(2, numeric())
)) case(quoted = seeded(call))
