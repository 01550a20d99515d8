# Time cv.glmnet on the centers and on the radii, which is what RSDA's sym.glm does.
# Usage: Rscript glmnet.R FOLDER n p positive chosen_ratio ratio...
suppressMessages(library(glmnet))
arguments <- commandArgs(trailingOnly = TRUE)
numbers <- as.numeric(arguments[-1])
n <- numbers[1]; p <- numbers[2]; positive <- numbers[3]; chosen <- numbers[4]; ratios <- numbers[-(1:4)]
load <- function(name, count) readBin(file.path(arguments[1], name), "double", count)
tables <- lapply(0:1, function(part) list(
  X = matrix(load(paste0("X", part), n * p), n), y = load(paste0("y", part), n),
  lams = matrix(load(paste0("lams", part), 100 * length(ratios)), 100), floor = if (positive && part == 1) 0 else -Inf))
fold <- load("fold", n) + 1
weights <- load("weights", n)

fit <- function() {
  slopes <- c()
  for (table in tables) for (i in seq_along(ratios)) {
    model <- suppressWarnings(cv.glmnet(table$X, table$y, weights, alpha = ratios[i], lambda = table$lams[, i],
                                        foldid = fold, lower.limits = table$floor))$glmnet.fit
    if (ratios[i] == chosen) slopes <- c(slopes, model$beta[, ncol(model$beta)])
  }
  slopes
}
memory <- function(field) as.numeric(gsub("\\D", "", grep(field, readLines("/proc/self/status"), value = TRUE))) / 1024

invisible(cv.glmnet(matrix(rnorm(200), 40), rnorm(40)))
invisible(gc())
cat("ready\n")
writeLines("5", "/proc/self/clear_refs")
before <- memory("VmRSS")
walls <- cpus <- c()
while (length(walls) < 7 && sum(walls) < 3) {
  took <- system.time(slopes <- fit())
  walls <- c(walls, took[[3]]); cpus <- c(cpus, took[[1]] + took[[2]])
}
writeBin(unname(c(min(walls), cpus[which.min(walls)], memory("VmHWM") - before, slopes)), file.path(arguments[1], "result"))
