# What pandas would get wrong.
x <- c(a = 1, b = 4, c = 9, d = 16)
n <- length(x)
x[-1] - x[-n]
x[2:n] / x[1:(n - 1)]
NA > 2
c(1, NA, 3) > 2
1:0
matrix(1:6, 2) - c(1, 2)
1:6 + 1:2
x[c(TRUE, FALSE)]
x[c("d", "a")]
x[]
x[[2]]
x[6]
-2^2; -7 %% 3; -7 %/% 2; 1/0; 2^-1; +TRUE
99999 + 1
m <- matrix(1:6, 2, dimnames = list(c("r", "s"), NULL))
m[, 2]
m[, 2, drop = FALSE]
m["s", -1]
m %*% t(m)
2 %in% m
iris[c(1, 51), c("Species", "Sepal.Length")]
iris$Sp[1:2]
fit <- princomp(USArrests, cor = TRUE)
fit$sd^2 / sum(fit$sdev^2)
-fit$sdev * 2 + 1
fit$n.obs
mean(x) + 2 * sd(x)
# Columns that are known when translating.
head(iris[, 1:4], 1); head(iris[, -5], 1); head(iris[, -(1:2)], 1); head(iris[, 4:3], 1)
head(mtcars[, c(1, 3:4)], 1); head(mtcars[, 2:6][, -1], 1); head(trees[, c("Volume", "Girth")], 1)
head(trees[, -c(1, 2)]); head(trees[, c(1, 1)], 1); head(trees[, c(0, 2, 3)], 1)
head(log(trees$Girth) * 2 + 1); head(trees$Girth^2 / 4); 2 * 3 - 1
