library(MASS)
data(trees)
attach(trees)
mean(Girth)
Height <- Height / 3
Height[1:2]
slope <- function() coef(lm(Volume ~ Girth))
slope()
detach(trees)
with(trees, cor(Girth, Volume))
limit <- 18
Girth <- 0
subset(trees, Girth > limit, select = -Height)
head(transform(trees, ratio = Volume / Girth), 2)
with(trees, { Girth <- Girth * 2; mean(Girth) })
with(trees, coef(lm(Volume ~ Girth + Height)))
u <- 1:2; v <- c(3, 4)
cbind(u, v, u + v)
data.frame(u, total = u + v, v * 2)
table(u, v)
# Formulas reach the script's variables and functions.
t <- trees$Girth; t(u)
half <- function(x) x / 2
coef(lm(trees$Volume ~ t + half(trees$Height)))
form <- Volume ~ t
form
inside <- function(f) { t <- rev(t); coef(lm(f, data = trees)) + t[1] }
made <- function(n) { x <- 1:n; y <- x^2; lm(y ~ x) }
made(4)
inside(form)
by.power <- function(p) sapply(1:2, function(i) coef(lm(Volume ~ I(Girth^p), trees))[[i]])
by.power(2)
coef(lm(Volume ~ Girth, trees, Height > limit * 4, weights = 1 / Girth))
set.seed(3)
coef(lm(Volume ~ Girth, trees, subset = sample(nrow(trees), 20)))
old <- options(digits = 3)
pi
options(old)
pi
# Cross-validated costs are averaged by hand.
library(tree)
fit <- tree(Species ~ ., iris)
set.seed(4)
costs <- cv.tree(fit)
costs$dev <- (costs$dev + cv.tree(fit)$dev) / 2
costs

# within: new columns come last, in reverse, and each assignment sees those before it
head(within(cars, { twice <- speed * 2; more = twice + 1; dist <- 0 }), 2)
head(within(cars, rest <- dist - speed), 2)

# deparse.level = 2 names columns by their expressions
z <- c(2, 3)
cbind(z, z + 1, sqrt(z), w = 0, deparse.level = 2)
rbind(z * z * z * z, deparse.level = 2)
