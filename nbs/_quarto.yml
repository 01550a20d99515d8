project:
  type: website
  output-dir: _docs

format:
  html:
    theme: [cosmo, theme.scss]
    toc: true
    toc-depth: 2
    code-overflow: wrap
    tbl-colwidths: false
    grid:
      body-width: 900px
      margin-width: 180px
    html-math-method:
      method: katex
      url: vendor/katex/

website:
  title: intervalshrink
  search: true
  page-navigation: true
  navbar:
    background: primary
    search: true
  sidebar:
    style: floating
    collapse-level: 1
    contents:
      - { href: index.ipynb, text: Overview }
      - tutorial.ipynb
      - choosing.ipynb
      - 42_explorers.ipynb
      - section: Guides
        contents: [forecast.ipynb, from_r.ipynb, large_data.ipynb, 91_main.ipynb]
      - section: Your data
        contents: [02_intervals.ipynb, 05d_files.ipynb, 05e_writing.ipynb, 03b_aggregate.ipynb, 20b_preprocessing.ipynb,
          20c_lags.ipynb, 04_fuzzy.ipynb, 06_datasets.ipynb, 05f_simulations.ipynb]
      - section: Models
        contents: [23_center_range.ipynb, 25_shrinkage.ipynb, 27_joint.ipynb, 27a_auto.ipynb, 27b_wrappers.ipynb,
          34_fuzzy_ridge.ipynb, 35_smoothers.ipynb]
      - section: Checking a model
        contents: [29_compare.ipynb, 07_metrics.ipynb, 06a_fuzzy_metrics.ipynb, 08_order.ipynb, 26_check_order.ipynb,
          28_conformal.ipynb, 28a_bootstrap.ipynb, 40b_plots.ipynb, 40a_fuzzy_plots.ipynb]
      - section: The papers' experiments
        contents: [50_cardiological.ipynb, 51_prostate.ipynb, 52_us_crime.ipynb, 53_fuzzy_simulations.ipynb,
          54_out_of_sample.ipynb]
      - api.ipynb
      - benchmarks.ipynb
      - limits.ipynb
      - contributing.ipynb
      - section: Inside the data layer
        contents: [00_kernels.ipynb, 00a_extras.ipynb, 00b_checks.ipynb, 01_cells.ipynb, 01_cells_in_arrow.ipynb,
          01a_pairs.ipynb,
          01b_columns.ipynb, 01c_conventions.ipynb, 02a_bounds.ipynb, 02b_responses.ipynb, 03_grouping.ipynb,
          03a_lazy_grouping.ipynb, 03c_cuts.ipynb, 03d_fuzzy_columns.ipynb, 04a_fuzzy_table.ipynb, 05_layout.ipynb,
          05a_preview.ipynb, 05b_delimited.ipynb, 05c_formats.ipynb, 09_report.ipynb]
      - section: Inside the engine
        contents: [10_threads.ipynb, 11_blas.ipynb, 12_moments.ipynb, 13_active_set.ipynb, 13a_dense.ipynb,
          14_samples.ipynb, 15_path.ipynb, 16_least_squares.ipynb, 17_folds.ipynb, 18_search.ipynb, 19_group_lasso.ipynb,
          19a_group_path.ipynb]
      - section: Inside the models
        contents: [20_base.ipynb, 20a_transformer.ipynb, 21_centers.ipynb, 21a_stream.ipynb, 21b_partitions.ipynb,
          21c_splits.ipynb, 21d_equations.ipynb, 22_linear.ipynb, 24_tuning.ipynb, 25a_refits.ipynb,
          30_fuzzy_base.ipynb, 30a_sides.ipynb, 30b_lattice.ipynb, 31_cluster_bases.ipynb, 31a_cluster_recipe.ipynb,
          32_adaptive_bases.ipynb, 32a_shape_search.ipynb, 33_auto_recipe.ipynb, 40_axes.ipynb, 41_canvas.ipynb,
          90_package.ipynb]
