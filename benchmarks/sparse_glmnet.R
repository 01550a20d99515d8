# Time cv.glmnet on a sparse matrix of numbers and levels, for the centers and for the radii.
# Usage: Rscript sparse_glmnet.R FOLDER rows numbers labels
suppressMessages({library(glmnet); library(Matrix)})
arguments <- commandArgs(trailingOnly = TRUE)
n <- as.numeric(arguments[2]); p <- as.numeric(arguments[3]); labels <- as.numeric(arguments[4])
load <- function(name, columns) matrix(readBin(file.path(arguments[1], name), "double", n * columns), n)
levels <- sparseMatrix(i = rep(1:n, labels), j = as.vector(load("levels", labels)) + 1, x = 1)
tables <- lapply(0:1, function(part) cbind(Matrix(scale(load(paste0("X", part), p)), sparse = TRUE), levels))
y <- load("y", 2)
invisible(cv.glmnet(tables[[1]][1:200, ], y[1:200, 1]))
cat(system.time(for (part in 1:2) cv.glmnet(tables[[part]], y[, part], standardize = FALSE))[[3]])
