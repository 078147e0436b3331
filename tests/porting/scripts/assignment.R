# Every way to assign, and copies that stay apart.
a <- 1; b = 2; 3 -> d
x <- y <- c(a = 1, b = 2, c = 3)
x[2] <- 20
x; y
(z <- x * 2)
(z[1] <- 7)
z
names(z)[2] <- "second"
z
m <- matrix(0, 2, 3)
m[1, ] <- 1:3
dimnames(m) <- list(c("p", "q"), NULL)
dimnames(m)[[2]] <- c("u", "v", "w")
m
l <- list(first = 1, second = list(inner = 1:3))
l$second$inner[2] <- 10
l$sec$inn
l[["third"]] <- "t"
l$first <- NULL
names(l)
"last<-" <- function(x, value) { x[length(x)] <- value; x }
last(y) <- 0
y
if ((n <- length(y)) > 2) n
w <- if (n > 5) "long" else { k <- n * 2; k + 1 }
w
"quoted name" <- 4
`quoted name` + 1
# Names that Python or the helpers use.
c <- c(1, 2); t <- t(m); sum <- sum(c); lambda <- 1; l <- 2; add <- 3; at <- 4; a.b <- 5; a_b <- 6
c(c, sum, lambda, l, add + at, a.b, a_b)[-1]
t
F <- 2.5
c(T, F)
pi <- pi * 2
pi
trees$Girth <- trees$Girth * 2
trees[1:2, ]
rm(trees)
trees[1, ]
set.seed(1)
v <- numeric(6)
v[sample(6, 3)] <- round(runif(3), 2)
v
