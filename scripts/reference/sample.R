few <- c(3, 1, 0, 3, 3, 2, 1, 1)
many <- rep(1:7, length.out = 300)
for (kind in c("Rejection", "Rounding")) for (draw in expression(
  sample(10), sample(150, 3), sample(6, 20, TRUE), sample(32769, 5), sample(65537, 5, TRUE),
  sample(1e7, 4), sample(10000001, 4), sample(1e10, 4) / 1, sample(4.5e15, 4, TRUE) / 1,
  sample.int(10, 5, useHash = TRUE), sample.int(2e7, 3, useHash = FALSE), sample(3.7, 9, TRUE),
  sample(8, 7, prob = few), sample(8, 20, TRUE, few), sample(300, 20, prob = many),
  sample(300, 20, TRUE, many), sample(200, 20, TRUE, rep(1, 200)), sample(201, 20, TRUE, rep(1, 201))
)) case(quoted = bquote({ set.seed(1, sample.kind = .(kind)); .(draw) }))

for (x in list(0, 1, 0.5, 3.7, -3, Inf, TRUE, "a", NULL, numeric(), c(a = 3), c(a = 1, b = 2, c = 3),
               c(2.5, NA, 7), letters[1:5], cbind(1:3, 4:6), factor(c("u", "v", "u")),
               data.frame(a = 1:2, b = c(0.5, 1), c = 3:4)))
  case(quoted = bquote(sample(.(x))))
case(sample(list(1, "a", 2:3)))
for (size in list(0, 2.9, 5.5, -0.5, 6, -1, NA, c(1, 2))) case(quoted = bquote(sample(5, .(size))))
for (replace in list(1, NA, "a", c(TRUE, FALSE))) case(quoted = bquote(sample(5, 2, .(replace))))
for (prob in list(c(TRUE, TRUE, FALSE), 1:2, c(1, NA, 1), c(1, Inf, 1), c(1, -1, NA), c(1, 0, 0)))
  case(quoted = bquote(sample(3, 2, prob = .(prob))))
case(sample(3, 0, TRUE, c(0, 0, 0)))
case(sample(3, 4, prob = 1:2))
case(sample(numeric(), 1))
case(sample.int(0))
for (n in 2^31 + c(-1.5, -0.5, 0.5)) case(quoted = bquote(sample.int(.(n), 3, TRUE) / 1))
case(sample.int(-1))
case(sample.int(4.6e15, 2))
case(sample.int(c(3, 4)), any_message = TRUE)
case(sample.int(10, Inf, TRUE), any_message = TRUE)
case(sample.int(10, 6, useHash = TRUE))
case(sample.int(10, 2, TRUE, useHash = TRUE))
case(sample.int(10, 2, prob = 1:10, useHash = TRUE))
