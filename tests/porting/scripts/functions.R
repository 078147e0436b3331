spread <- function(x, trim = 0, scale = TRUE) if (scale) sd(x) / mean(x, trim = trim) else sd(x)
spread(1:9); spread(sc = F, 1:9); spread(1:9, , FALSE)
late <- function(x, n = length(x)) { x <- x[!is.na(x)]; n }
late(c(1, NA, 3)); late(1, 7)
given <- function(a, b = 2) if (missing(b)) a + b else -b
given(1); given(1, 5)
unused <- function(a, b) a
unused(1)
joined <- function(..., sep = "-") paste(..., sep = sep)
joined("a", "b"); joined("a", "b", sep = "+")
gather <- function(...) c(...)
gather(a.b = 1, 2, z = 3)
centre <- function(x, ...) mean(x, ...)
centre(c(1, NA, 3), na.rm = TRUE)
# A function's assignments are its own.
total <- 10
bump <- function() { total <- total + 1; total }
bump(); total
halve <- function(total) total / 2
halve(3)
maybe <- function(flag) { if (flag) total <- 0; total }
maybe(TRUE); maybe(FALSE)
twice <- function(x) 2 * x
again <- function(x) { twice <- twice(x); twice + 1 }
again(2)
wrap <- function(c) c(c, 1)
wrap(5); (function(f, x) f(x))(sqrt, 9)
adder <- function(k) function(x) x + k
add.two <- adder(2)
add.two(1)
fact <- function(n) if (n <= 1) 1 else n * fact(n - 1)
fact(10); fact(20)
early <- function(x) { for (one in x) if (one > 2) return(one); NULL }
early(1:5); early(1)
# What is printed, and what is not.
quiet <- function(x) invisible(x)
quiet(1); (quiet(2)); y <- quiet(3); y
sets <- function() z <- 5
sets(); print(sets())
says <- function() cat("said\n")
says()
either <- function(loud) if (loud) "loud" else invisible("soft")
either(TRUE); either(FALSE)
shows <- function(x) print(x)
y <- shows(4); y
sapply(1:3, function(i) { square <- i^2; square + 1 })
sapply(c(a = 1.234, b = 5.678), round, dig = 1)
apply(matrix(c(1, NA, 3, 4), 2), 2, "mean", na.rm = TRUE)
sweep(matrix(1:4, 2), 2, c(1, 2), "/")
do.call("cbind", list(a = 1:2, b = 3:4))
"%+%" <- function(a, b) paste(a, b)
"x" %+% "y"
pick <- function(type = c("linear", "quadratic")) match.arg(type)
pick(); pick("quad")
set.seed(2)
round(replicate(3, { u <- runif(2); max(u) }), 3)
