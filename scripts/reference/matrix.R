case(matrix())
case(matrix(1:6))
case({ set.seed(1); matrix(rnorm(10, sd = 0.3), ncol = 2) })
for (rows in c(0, 2, 3, 4, 12)) {
  case(quoted = bquote(matrix(1:6, .(rows))))
  case(quoted = bquote(matrix(1:6, ncol = .(rows), byrow = TRUE)))
  for (columns in c(2, 3, 4)) case(quoted = bquote(matrix(1:6, .(rows), .(columns))))
}
for (values in list(0, c(TRUE, FALSE), c(1.5, NA), c("a", "b"), factor(c("u", "v")), numeric(), NULL,
                    cbind(a = 1:2, b = 3:4)))
  case(quoted = bquote(matrix(.(values), 2, 2)))
case(matrix(dist(1:3)))
case(matrix(numeric(), 0))
for (rows in list(2.9, -1, NA, "a")) case(quoted = bquote(matrix(1, .(rows))))
case(matrix(1, 1, -1))
case(matrix(1, byrow = NA))
for (labels in list(list(c("a", "b")), list(NULL, c("u", "v")), list(1:2, c("u", "v")), list(NULL, NULL),
                    list(character(), NULL), list(1:3, NULL), list(1:2, 1:2, 1:2), 1:2))
  case(quoted = bquote(matrix(1:4, 2, dimnames = .(labels))))
