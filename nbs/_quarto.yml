project:
  type: website
  output-dir: _docs

format:
  html:
    theme:
      light: [cosmo, theme.scss]
      dark: [cosmo, theme.scss, dark.scss]
    respect-user-color-scheme: true
    toc: true
    toc-depth: 2
    code-overflow: wrap
    code-summary: Show the code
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
    pinned: true
    search: true
  sidebar:
    style: floating
    collapse-level: 1
    contents:
      - { href: index.ipynb, text: Overview }
      - guides/tutorial.ipynb
      - guides/choosing.ipynb
      - 01_intervals.ipynb
      - 02_center_range.ipynb
      - 03_shrinkage.ipynb
      - 04_constraints.ipynb
      - 05_fuzzy_numbers.ipynb
      - 06_fuzzy_ridge.ipynb
      - 07_explorers.ipynb
      - section: Guides
        contents: [guides/labels.ipynb, guides/censored.ipynb, guides/reading.ipynb, guides/analysis.ipynb, guides/forecast.ipynb, guides/survey.ipynb, guides/serving.ipynb, guides/literature.ipynb,
          guides/large_data.ipynb, development/own_estimator.ipynb, guides/from_r.ipynb, main.ipynb, datasets.ipynb,
          metrics.ipynb, plots.ipynb]
      - section: The papers' experiments
        contents: experiments/*.ipynb
      - section: Reference
        contents: reference/*.ipynb
      - guides/benchmarks.ipynb
      - guides/limits.ipynb
      - section: Inside the library
        contents:
          - development/contributing.ipynb
          - { section: core, contents: "core/*.ipynb" }
          - { section: engine, contents: "engine/*.ipynb" }
          - { section: tables, contents: "tables/*.ipynb" }
          - { section: io, contents: "io/*.ipynb" }
          - { section: estimators, contents: "estimators/*.ipynb" }
          - { section: linear, contents: "linear/*.ipynb" }
          - { section: fuzzy_models, contents: "fuzzy_models/*.ipynb" }
          - { section: censored, contents: "censored/*.ipynb" }
          - { section: ensemble, contents: "ensemble/*.ipynb" }
          - { section: evaluation, contents: "evaluation/*.ipynb" }
          - { section: forecasting, contents: "forecasting/*.ipynb" }
          - { section: analysis, contents: "analysis/*.ipynb" }
          - { section: serving, contents: "serving/*.ipynb" }
          - { section: command_line, contents: "command_line/*.ipynb" }
          - { section: display, contents: "display/*.ipynb" }
          - init.ipynb
