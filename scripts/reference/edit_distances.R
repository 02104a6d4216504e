words <- c(u = "ab", v = "ba", x = "", y = "été", z = "ca", t = "abc", s = "\U{1F600}b", r = "ete")
gaps <- c("ab", NA, "ba", "NA")
states <- rownames(USArrests)[1:15]

for (m in c("osa", "lv", "hamming")) {
  case(quoted = bquote(stringdist::stringdistmatrix(words, method = .(m), useNames = "names")))
  case(quoted = bquote(stringdist::stringdistmatrix(words, gaps, .(m), useBytes = TRUE)))
  case(quoted = bquote(stringdist::stringdistmatrix(gaps, method = .(m))))
  case(quoted = bquote(
    stringdist::stringdistmatrix(words, method = .(m), weight = c(0.3, 0.7, 0.9, 0.1))
  ))
}
case(hclust(stringdist::stringdistmatrix(states, useNames = TRUE), "average"))
case(pam(stringdist::stringdistmatrix(states, useNames = TRUE), 3))
case(stringdist::stringdistmatrix(states[1:3], states[4:5], useNames = "strings"))
case(stringdist::stringdistmatrix(words, gaps, "h", useNames = "names"))
case(stringdist::stringdistmatrix(c(1, 12, 1.5, 1e5)))
case(stringdist::stringdistmatrix(factor(c("a", "bb", NA))))
case(stringdist::stringdistmatrix("a"))
case(stringdist::stringdistmatrix(words, method = "l"))
case(stringdist::stringdistmatrix(words, weight = c(2, 1, 1, 1)))
case(stringdist::stringdistmatrix(words, weight = c(0, 1, 1, 1)))

case(adist(words))
case(adist(gaps, words))
case(adist(words, useBytes = TRUE))
case(adist(words, costs = list(ins = 0.1, del = 2, sub = 0.7)))
case(adist("AAAAAAA", "A", costs = c(del = 0.1)))
case(adist(words, "abba", c(substitutions = 3)))
case(adist(c("É", "İ", "ß", "ΑΣ"), c("é", "i", "ss", "ασ"), ignore.case = TRUE))
case(adist("A", "a", ignore.case = TRUE, useBytes = TRUE))
case(adist(words, costs = c(i = -1)))
case(as.dist(adist(states)))
