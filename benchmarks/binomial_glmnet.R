# The median time of cv.glmnet's logistic regression. The file holds the predictors and then the response.
# Usage: Rscript binomial_glmnet.R FILE rows columns
suppressMessages(library(glmnet))
arguments <- commandArgs(trailingOnly = TRUE)
n <- as.numeric(arguments[2]); p <- as.numeric(arguments[3])
table <- matrix(readBin(arguments[1], "double", n * (p + 1)), n)
X <- table[, 1:p]; y <- table[, p + 1]
cat(median(replicate(5, system.time(cv.glmnet(X, y, family = "binomial"))[[3]])))
