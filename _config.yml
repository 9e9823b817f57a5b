title: "Centroid: from the mean to k-means and search trees"
author: The Centroid project
copyright: "2026"

# The repository also holds the reference solutions, and .venv holds notebooks that must never be
# run. These patterns, with include_patterns below, keep the build inside book/.
exclude_patterns: [".*", "_*", "book/_*", autograder, benchmarks, dist, docs, solutions, tests]

execute:
  # A cache would miss a change to solutions/, from which the chapters compute their numbers.
  execute_notebooks: force
  timeout: 120
  show_tb: true
  stderr_output: error

parse:
  myst_enable_extensions: [amsmath, colon_fence, deflist, dollarmath, substitution]

latex:
  latex_engine: xelatex
  use_jupyterbook_latex: false
  latex_documents:
    targetname: centroid.tex

sphinx:
  extra_extensions: [sphinx_exercise, sphinx_proof, sphinx-mathjax-offline]
  local_extensions:
    centroid_book: book/_ext
  config:
    include_patterns: ["book/*.md"]
    language: en
    templates_path: [book/_templates]
    html_static_path: [book/_static]
    # Page sources hold the cells that the pages remove.
    html_copy_source: false
    html_show_copyright: false
    html_theme_options:
      use_download_button: false
      use_fullscreen_button: false
      home_page_in_toc: true
      # Anything here adds a second navigation button, which takes the clicks meant for the first.
      navbar_persistent: []
